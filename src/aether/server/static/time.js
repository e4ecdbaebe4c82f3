// The branches, the slider through them, and letting the world run.

import { all } from "./api.js";
import { $, el, fill, moment } from "./dom.js";
import { backToNow, inWorld, isNow, look, pane, state, trying } from "./state.js";
import { passTime, retell } from "./story.js";

const BEAT_MS = 400;

let run = null;
let tip = 0;

pane("time", async () => {
  if (!state.server.is_author) return;
  const branches = await all(inWorld("branches"));
  const viewed = branches.find((each) => (state.branch == null ? each.checked_out : each.id === state.branch));
  const [first, last] = [viewed.first_minute, Math.max(...branches.map((each) => each.last_minute))];
  const share = (minute) => (minute - first) / Math.max(last - first, 1);
  fill($("branches"), branches.map((branch, place) => lane(branch, branch === viewed, share, place - branches.findIndex((each) => each.id === branch.parent_id))));
  tip = viewed.last_minute;
  Object.assign($("slider"), { min: first, max: last, value: state.minute ?? tip });
  $("slider").setAttribute("aria-valuetext", moment(state.minute ?? tip));
  $("now").hidden = isNow();
  $("fork").hidden = !state.session || !isNow();
  $("checkout").hidden = !state.session || viewed.id === state.session.branch_id;
  $("checkout").onclick = trying(() => retell("checkout", { branch_id: viewed.id }));
});

function lane(branch, viewed, share, belowParent) {
  const view = () => {
    pause();
    look({ branch: branch.checked_out ? null : branch.id, minute: null });
  };
  const span = { "--from": share(branch.fork_minute), "--to": share(branch.last_minute), "--rise": branch.parent_id ? belowParent : 0 };
  const title = `${branch.parent_id ? `Forked from ${branch.parent_id} at` : "From"} ${moment(branch.fork_minute)}, until ${moment(branch.last_minute)}`;
  return el("button.lane", { "data-key": branch.id, "aria-pressed": viewed, title, onclick: view },
    el("span", branch.id), el("span.track", el(branch.checked_out ? "span.limb.played" : "span.limb", span)));
}

export function pause() {
  run = null;
  $("run").textContent = "Run";
}

$("run").onclick = trying(async () => {
  if (run) return pause();
  const own = (run = Symbol());
  $("run").textContent = "Pause";
  try {
    while (run === own) {
      const beat = new Promise((resolve) => setTimeout(resolve, BEAT_MS));
      await passTime(Number($("pace").value));
      await Promise.all([run === own ? backToNow() : look({}), beat]);
    }
  } finally {
    if (run === own) pause();
  }
});

$("slider").oninput = () => {
  pause();
  const minute = Number($("slider").value);
  look({ minute: minute >= tip ? null : minute }, "map", "mind", "rumours", "time");
};
$("now").onclick = () => {
  $("slider").focus();
  backToNow();
};
$("fork").onclick = trying(() => isNow() && retell("fork"));
