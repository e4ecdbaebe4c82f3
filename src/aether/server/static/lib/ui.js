// Preact, with templates in place of a build step. Whatever is put into a template is text, never markup.

export const { render } = window.preact;
export const { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } = window.preactHooks;
export const html = window.htm.bind(window.preact.h);

export const classes = (names) => Object.keys(names).filter((name) => names[name]).join(" ");

// A value that lives outside any component, and redraws those that use it.
export class Store {
  #watchers = new Set();

  constructor(value) {
    this.value = value;
  }

  set(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher();
  }

  update(changes) {
    this.set({ ...this.value, ...changes });
  }

  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}

export function useStore(store) {
  const [, redraw] = useState();
  const drawn = store.value;
  useLayoutEffect(() => {
    if (store.value !== drawn) redraw({});
    return store.watch(() => redraw({}));
  }, [store]);
  return drawn;
}
