// Undo through a reload. The tab's session storage holds it, so it goes when the tab does.

const KEY = "history";
/** Browsers allow about five million characters. */
const MAX_CHARACTERS = 4e6;

/** Value, length, value, length. */
function runsOf(bytes) {
  const runs = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    while (bytes[end] === bytes[start]) end++;
    runs.push(bytes[start], end - start);
  }
  return runs;
}

function bytesOf(runs, length) {
  const bytes = new Uint8Array(length);
  for (let at = 0, start = 0; at < runs.length; at += 2) bytes.fill(runs[at], start, (start += runs[at + 1]));
  return bytes;
}

/** Stores as many of the nearest states as fit. `shown` is the id of the sketch on the desk. */
export function keepHistory({ done, undone }, shown) {
  const [places, table] = [new Map(), []];
  let characters = 0;
  const counted = (entry) => ((characters += JSON.stringify(entry).length), entry);
  const placeOf = (value, describe) => {
    if (!places.has(value)) places.set(value, table.push(counted(describe(value))) - 1);
    return places.get(value);
  };
  const describeShape = ({ id, width, height, bytes }) => ({ id, width, height, runs: runsOf(bytes) });
  const describeThing = (thing) => ({ ...thing, shape: placeOf(thing.shape, describeShape) });
  const nearest = (states) => {
    const kept = [];
    for (const { sketch, things, id, ...rest } of states.toReversed()) {
      const [length, before] = [table.length, characters];
      const state = counted({ ...rest, id: sketch?.header.id ?? id, things: things.map((thing) => placeOf(thing, describeThing)) });
      if (characters > MAX_CHARACTERS) {
        [table.length, characters] = [length, before];
        for (const [value, place] of places) if (place >= length) places.delete(value);
        break;
      }
      kept.unshift(state);
    }
    return kept;
  };
  sessionStorage.removeItem(KEY);
  sessionStorage.setItem(KEY, JSON.stringify({ shown, done: nearest(done), undone: nearest(undone), table }));
}

/** The states done and undone, if they were kept for the sketch that is now on the desk. */
export function keptHistory(shown) {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (kept?.shown !== shown) return [[], []];
  const table = [];
  for (const { runs, ...entry } of kept.table) {
    table.push(runs ? { ...entry, bytes: bytesOf(runs, entry.width * entry.height) } : { ...entry, shape: table[entry.shape] });
  }
  return [kept.done, kept.undone].map((states) => states.map((state) => ({ ...state, things: state.things.map((place) => table[place]) })));
}
