// Word of every change to a world.

import { get, path } from "./api.js";
import { useEffect, useState } from "./ui.js";

const PATIENCE = 35_000; // the server answers within 25 seconds, so by now the line is dead
const WHEN_HIDDEN = 15_000;

// Calls `onRevision` at once and after each change, until `signal` ends it or the server refuses.
export async function followWorld(worldId, signal, onRevision) {
  for (let after; ; ) {
    // A browser allows six connections to a server, so a tab that nobody is looking at must not keep one.
    const seconds = document.hidden ? 0 : null;
    const { revision } = await get(path("worlds", worldId, "pulse"), { after, seconds }, { signal, patience: PATIENCE });
    if (revision !== after) await onRevision((after = revision));
    if (document.hidden) await shownAgain();
  }
}

function shownAgain() {
  const sooner = AbortSignal.timeout(WHEN_HIDDEN);
  return new Promise((resume) => {
    sooner.onabort = resume;
    document.addEventListener("visibilitychange", resume, { signal: sooner });
  });
}

export function useRevision(worldId) {
  const [heard, setHeard] = useState({ revision: 0 });
  useEffect(() => {
    const leaving = new AbortController();
    followWorld(worldId, leaving.signal, (revision) => setHeard({ revision })).catch((error) => {
      if (!leaving.signal.aborted) setHeard({ error });
    });
    return () => leaving.abort();
  }, [worldId]);
  return heard;
}
