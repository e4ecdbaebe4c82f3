// A world from the reader's own files, chosen or dropped anywhere on the screen.

import { goTo } from "../lib/address.js";
import { post } from "../lib/api.js";
import { useDeed } from "../lib/requests.js";
import { classes, html, useEffect, useRef, useState } from "../lib/ui.js";

const BASE64_GROWTH = 4 / 3;

const inBase64 = (file) => new Promise((done, fail) => {
  const reader = new FileReader();
  reader.onload = () => done(reader.result.split(",")[1] ?? "");
  reader.onerror = () => fail(new Error(`${file.name} could not be read. If it is a folder, drop the files that are in it.`));
  reader.readAsDataURL(file);
});

export function Dropzone({ mostBytes }) {
  const [problem, setProblem] = useState(null);
  const [isOver, setOver] = useState(false);
  const [doing, isBusy] = useDeed();
  const name = useRef();

  async function begin(files) {
    const room = mostBytes / BASE64_GROWTH;
    if (files.reduce((sum, file) => sum + file.size, 0) > room) {
      throw new Error(`The files are too large. Together they may have ${(room / 2 ** 20).toFixed(1)} MiB.`);
    }
    const sent = await Promise.all(files.map(async (file) => ({ name: file.name, content: await inBase64(file) })));
    goTo({ world: (await post("uploads", { files: sent, user: name.current.value.trim() || undefined })).id });
  }

  const take = doing(async (event) => {
    const files = [...(event.dataTransfer ?? event.target).files];
    if (!event.dataTransfer) event.target.value = ""; // so that the same file can be chosen again once it is mended
    setOver(false);
    setProblem(null);
    if (files.length) await begin(files).catch(setProblem);
  });

  useEffect(() => {
    const leaving = new AbortController();
    const hover = (event) => (event.preventDefault(), setOver(event.type === "dragover"));
    for (const [type, handler] of Object.entries({ dragover: hover, dragleave: hover, drop: take })) {
      addEventListener(type, handler, { signal: leaving.signal });
    }
    return () => leaving.abort();
  }, []);

  return html`
    <section class=${classes({ dropzone: true, over: isOver })} aria-busy=${isBusy}>
      <h2>Or bring your own</h2>
      <p class="quiet">Drop in a scenario, with any files that it names. Or drop in character cards, to meet them in one room.</p>
      <div class="row wrap">
        <label class="button">Choose files <input class="unseen" type="file" multiple onChange=${take} /></label>
        <label>With cards, your name is <input ref=${name} size="10" maxlength="100" placeholder="User" /></label>
      </div>
      <div role="alert">${problem && html`<pre class="problem">${problem.message}</pre>`}</div>
    </section>`;
}
