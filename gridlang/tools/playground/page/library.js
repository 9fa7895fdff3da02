// What is open, and all that can be: the user's programs, the examples, the guide's, and a link's.

import { showVersions } from "./dialogs.js";
import { element, made, notify } from "./dom.js";
import { Draft, drafts, hasUnsaved, lastOpen, lastSeen, titleOf } from "./drafts.js";
import { holdsWork, workIn } from "./links.js";
import { EXAMPLES, PHRASES, TOUR } from "./settings.js";

const BLANK = { name: "(new)", title: "", program: "", input: "" };
const LINK = "(link)";
const GIVEN = [BLANK, ...TOUR, ...EXAMPLES, ...PHRASES];
const UNSAVED = "This browser's storage is full or turned off, so your changes last only until you leave this page.";

export class Library {
  #draft;
  #given; // what is open, until it is edited and so becomes the user's

  // `onOpen` gets the work, with its `output` if that is known.
  constructor(editors, onOpen) {
    Object.assign(this, { editors, onOpen });
    element("choice").onchange = ({ target }) => this.choose(target.value);
    element("name").oninput = ({ target }) => this.save({ name: target.value.trim() });
    element("name").addEventListener("keyup", ({ key }) => key === "Enter" && editors.program.view.focus());
    element("delete").onclick = () => this.#delete();
    element("versions").onclick = () => showVersions(this.#draft.record?.earlier ?? [], (version) => this.#restore(version));
    addEventListener("storage", () => this.#draft && this.#list());
    addEventListener("hashchange", () => holdsWork(location.hash) && this.start());
    addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
  }

  get work() {
    return { program: this.editors.program.text, input: this.editors.input.text };
  }

  get choice() {
    return this.#draft?.key ?? this.#given?.name;
  }

  async start() {
    if (!holdsWork(location.hash)) return this.#resume();
    try {
      this.#openGiven({ ...(await workIn(location.hash)), name: LINK, title: "From a link" });
    } catch {
      history.replaceState(null, "", location.pathname + location.search);
      if (!this.#draft) this.#resume();
      notify("That link cannot be read. It may have been cut short on its way.");
    }
  }

  // If another tab has changed this one's program, both texts are kept.
  #resume() {
    const [choice, seen] = [lastOpen(), lastSeen()];
    const draft = seen && new Draft(seen, choice);
    if (!draft?.isOvertaken) return this.choose(choice);
    this.#open(draft, null, seen);
    this.save();
  }

  choose(choice) {
    const record = drafts().find(({ key }) => key === choice);
    if (!record) return this.#openGiven(GIVEN.find(({ name }) => name === choice) ?? TOUR[0]);
    this.#open(new Draft(record, choice), null, record);
    if (record.deleted) notify("This program is deleted.", { Restore: () => this.save(), Erase: () => this.#erase() });
  }

  #openGiven(given) {
    const { key, record: left } = this.#draft ?? {};
    const name = given === BLANK || given.name === LINK ? "" : `${given.title} (edited)`;
    this.#open(new Draft({ ...given, name }), given, given);
    if (left && !left.deleted && !hasUnsaved() && given !== BLANK) {
      notify(`“${titleOf(left)}” is saved under Your programs.`, { "Go back to it": () => this.choose(key) });
    }
  }

  #open(draft, given, work) {
    [this.#draft, this.#given] = [draft, given];
    this.editors.program.open(work.program);
    this.editors.input.open(work.input);
    notify(hasUnsaved() ? UNSAVED : "");
    this.#show();
    this.onOpen(work);
  }

  save(changes) {
    const isOvertaken = this.#draft.isOvertaken;
    this.#draft.save(this.work, changes);
    this.#given = null;
    this.#show();
    if (hasUnsaved()) notify(UNSAVED);
    else if (isOvertaken) notify(`Another tab has changed this program. This tab's is kept as “${this.#draft.name}”.`);
    else notify("");
  }

  #restore({ field, text }) {
    this.#draft.keep(field);
    this.editors[field].replace(text);
  }

  #delete() {
    this.save({ deleted: true });
    const { key, record } = this.#draft;
    this.choose(BLANK.name);
    notify(`“${titleOf(record)}” is deleted.`, { Undo: () => (this.choose(key), this.save()) });
    element("notice").querySelector("button").focus();
  }

  #erase() {
    if (!confirm(`Erase “${titleOf(this.#draft.record)}” and its earlier versions? This cannot be undone.`)) return;
    this.#draft.erase();
    this.choose(BLANK.name);
  }

  #show() {
    const { record, name } = this.#draft;
    if (element("name").value.trim() !== name || !record) element("name").value = record ? name : "";
    element("name").placeholder = record ? titleOf(this.work) : this.#given.title || "Untitled";
    element("delete").disabled = !record || Boolean(record.deleted);
    element("versions").disabled = !record;
    this.#list();
    if (this.choice === LINK) return;
    this.#draft.remember(this.choice);
    // Back leads to the link again.
    if (holdsWork(location.hash)) history.pushState(null, "", location.pathname + location.search);
  }

  #list() {
    const group = (label, options) => (options.length ? [made("optgroup", { label }, ...options)] : []);
    const records = drafts();
    const own = (isDeleted) =>
      records.filter(({ deleted = false }) => deleted === isDeleted).map((one) => new Option(`✎ ${titleOf(one)}`, one.key));
    const option = ({ title, name }) => new Option(title || "New program", name);
    const isListed = !this.#given || [BLANK, ...EXAMPLES].includes(this.#given);
    element("choice").replaceChildren(
      option(BLANK),
      ...(isListed ? [] : [option(this.#given)]),
      ...group("Your programs", own(false)),
      ...[...new Set(EXAMPLES.map((example) => example.group))].flatMap((label) =>
        group(label, EXAMPLES.filter((example) => example.group === label).map(option)),
      ),
      ...group("Deleted", own(true)),
    );
    element("choice").value = this.choice;
  }
}
