// Numbers, times and lists in words.

const MINUTES_A_DAY = 1440;
const twoDigits = (number) => String(number).padStart(2, "0");

export const timeOfDay = (minute) => `${twoDigits(Math.floor(minute / 60) % 24)}:${twoDigits(minute % 60)}`;
export const moment = (minute) => `day ${Math.floor(minute / MINUTES_A_DAY) + 1}, ${timeOfDay(minute)}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
export const hasWords = (text, typed) => folded(typed).split(/\s+/).every((word) => folded(text).includes(word));
