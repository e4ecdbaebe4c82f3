// Which screen is shown: it follows from the address, and from whose token this is.

import { Backstage } from "../backstage/backstage.js";
import { Home } from "../home/home.js";
import { address, token } from "../lib/address.js";
import { fieldsOf, useRead } from "../lib/requests.js";
import { html, render, useEffect, useState, useStore } from "../lib/ui.js";
import { Lobby } from "../play/lobby.js";
import { NoLongerInvited, Play } from "../play/play.js";
import { Notices, notice } from "./notices.js";
import { Message } from "./parts.js";

function App() {
  const place = useStore(address);
  const [, redraw] = useState();
  useEffect(() => notice.set(null), [place.world, place.stage]);
  return html`<${Screen} key=${token()} place=${place} onSignIn=${() => redraw({})} /><${Notices} />`;
}

function Screen({ place, onSignIn }) {
  const { data: server, error } = useRead("server");
  if (error?.code === "unauthorized") return place.token ? html`<${NoLongerInvited} />` : html`<${SignIn} onDone=${onSignIn} />`;
  if (error) return html`<${Message} title="Something is wrong"><p>${error.message}</p><//>`;
  if (!server) return null;
  if (!server.is_author) return html`<${Play} server=${server} worldId=${server.world_id} sessionId=${server.session_id} />`;
  const { world, seat, stage } = place;
  if (!world) return html`<${Home} server=${server} />`;
  if (stage) return html`<${Backstage} key=${world} worldId=${world} sessionId=${seat} />`;
  if (!seat) return html`<${Lobby} key=${world} worldId=${world} />`;
  return html`<${Play} key=${seat} server=${server} worldId=${world} sessionId=${seat} />`;
}

function SignIn({ onDone }) {
  function enter(event) {
    event.preventDefault();
    // A header cannot hold anything else, and no token does.
    sessionStorage.setItem("token", fieldsOf(event.target).token.replace(/[^!-~]/g, "") || "?");
    onDone();
  }
  return html`
    <${Message} title="This server needs a token">
      ${token() && html`<p class="problem" role="alert">That token is wrong, or has been replaced.</p>`}
      <form class="row" onSubmit=${enter}>
        <input name="token" type="password" aria-label="Token" autocomplete="off" required autofocus />
        <button class="primary">Enter</button>
      </form>
      <p class="quiet">If you were invited, open the link that you were sent.</p>
    <//>`;
}

render(html`<${App} />`, document.getElementById("app"));
