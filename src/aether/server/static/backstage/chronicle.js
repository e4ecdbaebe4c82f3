// The stories in the history that is shown, the best first. Each sentence leads to its moment.

import { html, useState } from "../lib/ui.js";
import { moment } from "../lib/words.js";
import { Tag } from "../shell/parts.js";
import { CastChoice, Listing, Who } from "./parts.js";

export function Chronicle({ stage }) {
  const [who, setWho] = useState("");
  // Going to a story's first moment must not take the story off the list, so it is read at the branch's end.
  return html`
    <${CastChoice} stage=${stage} label="Whose stories" value=${who} nobody="Everyone" onChoose=${setWho} />
    <${Listing} stage=${{ ...stage, when: { ...stage.when, minute: null } }} part="stories" query=${{ who }} empty="No story has come to its end yet. Run for a few days.">
      ${(story) => html`<${Story} key=${story.title + story.first_minute} stage=${stage} story=${story} />`}
    <//>`;
}

function Story({ stage, story }) {
  const passage = ({ text, minute }) => html`
    <a href="" class="passage" title=${moment(minute)} aria-current=${stage.when.minute === minute && "time"}
      onClick=${(event) => (event.preventDefault(), stage.lookAt({ branch: stage.when.branch, minute }))}>${text}</a>${" "}`;
  return html`
    <li class="tale">
      <h3>${story.title} <${Tag} kind="doubt">${story.kind}<//></h3>
      <p class="statement">${story.passages.map(passage)}</p>
      <p class="chips">${story.people.map((who) => html`<${Who} key=${who.id} stage=${stage} who=${who} />`)}</p>
    </li>`;
}
