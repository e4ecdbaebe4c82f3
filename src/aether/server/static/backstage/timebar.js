// Which branch and moment are shown, and all that moves time: the slider, Run, forking and changing branch.

import { post } from "../lib/api.js";
import { fieldsOf, useDeed } from "../lib/requests.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { moment } from "../lib/words.js";
import { Dialog } from "../shell/dialog.js";
import { complain } from "../shell/notices.js";

const BEAT = 400;
const PACES = { 1: "1 minute", 10: "10 minutes", 60: "1 hour" };

export function TimeBar({ stage }) {
  const { branches, when, isNow, url, world } = stage;
  const shown = branches.find((each) => (when.branch == null ? each.checked_out : each.id === when.branch));
  const [first, last] = [shown.first_minute, Math.max(...branches.map((each) => each.last_minute))];
  const minute = Math.min(when.minute ?? Infinity, shown.last_minute);
  const [forking, setForking] = useState(null);
  const [doing] = useDeed();

  function slide({ target }) {
    const wanted = Math.min(Number(target.value), shown.last_minute);
    target.value = wanted; // the slider is as long as the longest branch
    const isTip = wanted === shown.last_minute;
    stage.lookAt(isTip && shown.checked_out ? {} : { branch: shown.id, minute: isTip ? null : wanted });
  }
  const checkOut = doing(() => post(`${url}/checkout`, { branch_id: shown.id }).then(() => stage.moveTo(shown.id)));
  const isPrologue = minute < shown.play_minute;
  const standing = isNow ? "Now" : isPrologue ? "The prologue" : minute < shown.last_minute ? "The past" : shown.checked_out ? "A still picture" : "Not in play";
  return html`
    <section class="timebar" aria-label="Time">
      <div class="row wrap">
        <p class="moment"><span class="tag">${standing}</span> Branch <strong>${shown.id}</strong>, <strong>${moment(minute)}</strong></p>
        ${!isNow && html`<button onClick=${() => stage.lookAt({})}>Back to now</button>`}
        ${!shown.checked_out && html`<button disabled=${minute < shown.last_minute} onClick=${checkOut}>Play this branch</button>`}
        ${isPrologue && html`<button onClick=${() => stage.lookAt({ branch: shown.id, minute: shown.play_minute })}>To the start of play</button>`}
        <button disabled=${isPrologue} onClick=${() => setForking({ from_branch_id: shown.id, minute })}>Fork here</button>
        <${Run} stage=${stage} branchId=${shown.id} isAllowed=${isNow && !world.ending && !forking} />
      </div>
      ${isNow && world.ending && html`<p class="over" role="status"><strong>The story is over.</strong> ${world.ending.text}</p>`}
      <div class="lanes" role="group" aria-label="Branches">
        ${branches.map((branch) => html`
          <${Lane} key=${branch.id} branch=${branch} isShown=${branch === shown} share=${(at) => (at - first) / Math.max(last - first, 1)}
            onClick=${() => stage.lookAt({ branch: branch.checked_out ? null : branch.id })} />`)}
      </div>
      <input type="range" aria-label="Moment" aria-valuetext=${moment(minute)} min=${first} max=${last} value=${minute} disabled=${first === last} onInput=${slide} />
      ${forking && html`<${Fork} stage=${stage} at=${forking} onClose=${() => setForking(null)} />`}
    </section>`;
}

function Lane({ branch, isShown, share, onClick }) {
  const span = { "--from": share(branch.fork_minute), "--to": share(branch.last_minute) };
  const title = `${branch.parent_id ? `Forked from ${branch.parent_id} at` : "From"} ${moment(branch.fork_minute)}, until ${moment(branch.last_minute)}`;
  return html`
    <button class="lane" aria-pressed=${isShown} title=${title} onClick=${onClick}>
      <span>${branch.id} ${branch.checked_out && html`<small>in play</small>`}</span>
      <span class="track"><span class="limb" style=${span}></span></span>
    </button>`;
}

function Run({ stage: { url, sessionId }, branchId, isAllowed }) {
  const [runningOn, setRunningOn] = useState(null);
  const pace = useRef();
  const isRunning = isAllowed && runningOn === branchId;
  useEffect(() => {
    if (!isRunning) return setRunningOn(null);
    let isWanted = true;
    async function run() {
      while (isWanted) {
        const beat = new Promise((resume) => setTimeout(resume, BEAT));
        const { ending } = await post(`${url}/ticks`, { count: Number(pace.current.value), branch_id: branchId, session_id: sessionId });
        if (ending) return;
        await beat;
      }
    }
    run().catch(complain).then(() => isWanted && setRunningOn(null));
    return () => void (isWanted = false);
  }, [isRunning, runningOn]);
  return html`
    <button class="primary run" disabled=${!isAllowed} onClick=${(event) => event.detail < 2 && setRunningOn(isRunning ? null : branchId)}>${isRunning ? "Pause" : "Run"}</button>
    <select ref=${pace} aria-label="Each step" disabled=${!isAllowed}>
      ${Object.entries(PACES).map(([minutes, name]) => html`<option value=${minutes}>${name} a step</option>`)}
    </select>`;
}

function Fork({ stage, at, onClose }) {
  const [doing, isBusy] = useDeed();
  const fork = doing(async (event) => {
    const branch = await post(`${stage.url}/branches`, { ...at, name: fieldsOf(event.target).name.trim() || null });
    stage.moveTo(branch.id);
    onClose();
  });
  return html`
    <${Dialog} title="Fork ${at.from_branch_id} at ${moment(at.minute)}" onClose=${onClose}>
      <p>The story goes on from this moment, on a new branch. The old one is kept. Anyone who is playing comes along, and is told.</p>
      <form class="row" aria-busy=${isBusy} onSubmit=${fork}>
        <input name="name" aria-label="The new branch's name" placeholder="A name, if you like" autocomplete="off" autofocus />
        <button class="primary">Fork</button>
      </form>
    <//>`;
}
