// Reading and changing things from a component.

import { complain } from "../shell/notices.js";
import { get, withQuery } from "./api.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./ui.js";

// Reads `url`, and again whenever it or `version` changes, one request at a time.
// Until the answer for a new `url` or `query` has come, the old data is given, and is `stale`.
export function useRead(url, query = {}, version = 0, read = get) {
  const [answer, setAnswer] = useState({});
  const reader = useRef({ leaving: new AbortController() }).current;
  const asked = url && withQuery(url, query);

  async function catchUp() {
    reader.isBusy = true;
    for (let done; done !== reader.wanted && !reader.leaving.signal.aborted; ) {
      const { url, query, asked } = (done = reader.wanted);
      const reading = url ? read(url, query, { signal: reader.leaving.signal }) : Promise.resolve();
      setAnswer(await reading.then((data) => ({ asked, data }), (error) => ({ asked, error })));
    }
    reader.isBusy = false;
  }

  useLayoutEffect(() => {
    reader.wanted = { url, query, asked };
    if (!reader.isBusy) catchUp();
  }, [asked, version]);
  useEffect(() => () => reader.leaving.abort(), []);
  return { data: answer.data, error: answer.asked === asked ? answer.error : null, stale: answer.asked !== asked };
}

// Wraps a handler so that a second click, while the first is at work, does nothing. A failure is shown.
export function useDeed() {
  const [isBusy, setBusy] = useState(false);
  const atWork = useRef(false);
  const doing = (work) => async (event) => {
    event?.preventDefault();
    if (atWork.current || event?.detail > 1) return;
    setBusy((atWork.current = true));
    try {
      await work(event);
    } catch (error) {
      complain(error);
    } finally {
      setBusy((atWork.current = false));
    }
  };
  return [doing, isBusy];
}

export const fieldsOf = (form) => Object.fromEntries(new FormData(form));
