// The words and names that a half-typed line could be ending in.

const MOST = 6;

// Each is a word and the line that it would make. A name that takes in more of what was typed comes first.
export function completionsOf(typed, words) {
  if (!/\S$/.test(typed)) return [];
  const starts = [...typed.matchAll(/\S+/g)].map((word) => word.index).slice(-3);
  const found = starts.flatMap((start) => {
    const begun = typed.slice(start).toLowerCase();
    const longer = words.filter((word) => word.length > begun.length && word.toLowerCase().startsWith(begun));
    return longer.map((word) => ({ word, line: `${typed.slice(0, start)}${word} ` }));
  });
  return found.slice(0, MOST);
}
