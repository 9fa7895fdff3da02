// The user's programs, in the browser's storage. Whatever is edited becomes a draft of its own, so
// neither an example, a link nor another tab ever takes the place of earlier work.

const DRAFT = "gridlang:draft:";
const OPEN = "gridlang:open";

// A browser may forbid storage, and then even looking at it fails.
function attempt(look) {
  try {
    return look();
  } catch {
    return null;
  }
}

export class Draft {
  #stored; // as this tab last saw it

  constructor(key = null) {
    this.key = key;
    this.#stored = key && attempt(() => localStorage.getItem(key));
  }

  get work() {
    const work = attempt(() => JSON.parse(this.#stored));
    return typeof work?.program === "string" && typeof work.input === "string" ? work : null;
  }

  // A draft with no program and no input is dropped. This throws if the browser keeps nothing.
  save({ program, input }) {
    if (!this.key || localStorage.getItem(this.key) !== this.#stored) {
      this.key = `${DRAFT}${Date.now()}-${Math.random().toString(36).slice(2)}`;
      this.#stored = null;
    }
    const text = (program + input).trim() ? JSON.stringify({ program, input }) : null;
    if (text) localStorage.setItem(this.key, text);
    else localStorage.removeItem(this.key);
    this.#stored = text;
  }
}

// The newest first.
export function drafts() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT))) ?? [];
  return keys.sort().reverse().map((key) => new Draft(key)).filter((draft) => draft.work);
}

// A reload opens what this tab had, and a new tab what any had last.
export function rememberOpen(choice) {
  attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(OPEN, choice)));
}

export const lastOpen = () => attempt(() => sessionStorage.getItem(OPEN) ?? localStorage.getItem(OPEN));
