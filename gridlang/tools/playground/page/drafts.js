// The user's programs, in the browser's storage. No edit, other tab or delete loses one for good:
//
// - An edit that takes much away first keeps the text as an earlier version.
// - A tab does not write over what another has written. It goes on in a copy.
// - A deleted program is only marked so, until the user erases it.
//
// A record is `{ program, input, name, deleted, earlier }`, and only the first two must be there.
// `earlier` has the newest version first, as `{ field, text, time }`.

const DRAFT = "gridlang:draft:";
const OPEN = "gridlang:open";
const SEEN = "gridlang:seen"; // for this tab alone: its program as it last had it

const FIELDS = ["program", "input"];
const TITLE_LENGTH = 40;
const MUCH = 20; // characters; fewer are typed again sooner than they are looked up
const MOST_EARLIER = 200_000; // characters of a field's versions; a browser holds about 5 million

const unsaved = new Map(); // the records that the browser refused, so that this visit still has them

// A browser may forbid storage, and then even looking at it fails.
export function attempt(look) {
  try {
    return look();
  } catch {
    return null;
  }
}

function parsed(text) {
  const record = attempt(() => JSON.parse(text));
  return FIELDS.every((field) => typeof record?.[field] === "string") ? { earlier: [], ...record } : null;
}

const read = (key) => unsaved.get(key) ?? parsed(attempt(() => localStorage.getItem(key)));

// Where room is short, the earlier inputs give way.
function write(key, record) {
  const lean = { ...record, earlier: record.earlier.filter(({ field }) => field === "program") };
  const fits = (kept) => attempt(() => (localStorage.setItem(key, JSON.stringify(kept)), true));
  if (fits(record) || fits(lean)) unsaved.delete(key);
  else unsaved.set(key, record);
}

export const hasUnsaved = () => unsaved.size > 0;
const isSame = (one, other) => FIELDS.every((field) => one?.[field] === other?.[field]);

export function titleOf({ name, program }) {
  return name || program.trim().split("\n", 1)[0].replace(/^#\s*/, "").slice(0, TITLE_LENGTH) || "Untitled";
}

// How many characters of `before` are not at the start or the end of `after`.
function lost(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}

function withVersion(earlier, field, text) {
  if (!text.trim() || earlier.some((version) => version.field === field && version.text === text)) return earlier;
  let size = text.length;
  const kept = earlier.filter((version) => version.field !== field || (size += version.text.length) <= MOST_EARLIER);
  return [{ field, text, time: Date.now() }, ...kept];
}

// The work that this tab has open. It has a key once it is saved.
export class Draft {
  #seen; // the work as this tab last had it
  #fullest; // each field as it was before the latest run of edits that took something away
  #edited = new Set();

  constructor(work, key = null) {
    this.key = key;
    this.name = work.name ?? "";
    this.#seen = { program: work.program, input: work.input };
    this.#fullest = { ...this.#seen };
  }

  get record() {
    return this.key && read(this.key);
  }

  get isOvertaken() {
    return Boolean(this.record) && !isSame(this.record, this.#seen);
  }

  save(work, changes = {}) {
    if (this.isOvertaken) {
      this.name = `${titleOf({ ...this.#seen, name: this.name })} (copy)`;
      this.key = null;
      FIELDS.forEach((field) => this.keep(field));
    }
    let { earlier, name } = this.record ?? { earlier: [], name: this.name };
    this.key ??= `${DRAFT}${Date.now()}-${Math.random().toString(36).slice(2)}`;
    for (const field of FIELDS.filter((field) => work[field] !== this.#seen[field])) {
      const [fullest, loss] = [this.#fullest[field], lost(this.#fullest[field], work[field])];
      const isFirst = !this.#edited.has(field);
      if (isFirst || loss >= Math.min(MUCH, fullest.length / 2)) earlier = withVersion(earlier, field, fullest);
      if (work[field].length > this.#seen[field].length) this.#fullest[field] = work[field];
      this.#edited.add(field);
    }
    this.#seen = work;
    this.name = changes.name ?? name ?? "";
    write(this.key, { ...work, name: this.name, earlier, ...changes });
  }

  // Have the next edit keep this field as a version, however little it changes.
  keep(field) {
    this.#fullest[field] = this.#seen[field];
    this.#edited.delete(field);
  }

  erase() {
    unsaved.delete(this.key);
    attempt(() => localStorage.removeItem(this.key));
  }

  // A reload opens what this tab had, and a new tab what any had last.
  remember(choice) {
    attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(OPEN, choice)));
    attempt(() => {
      sessionStorage.removeItem(SEEN);
      if (this.key) sessionStorage.setItem(SEEN, JSON.stringify({ ...this.#seen, name: this.name }));
    });
  }
}

// Each record with its `key`, the newest first.
export function drafts() {
  const stored = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT))) ?? [];
  const keys = [...new Set([...stored, ...unsaved.keys()])].sort().reverse();
  return keys.map((key) => ({ ...read(key), key })).filter((record) => "program" in record);
}

export const lastOpen = () => attempt(() => sessionStorage.getItem(OPEN) ?? localStorage.getItem(OPEN));
export const lastSeen = () => parsed(attempt(() => sessionStorage.getItem(SEEN)));
