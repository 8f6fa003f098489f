// Saves work within seconds, before a cell runs and when the page is hidden, and never over a file
// that has changed elsewhere.
import { dismiss, warn } from "./notices.js";
import { sourceOf, updateNotebook, updateText } from "./updating.js";

const SAVE_AFTER_MS = 1000;
const LONGEST_WAIT_MS = 5000; // After this a cell runs anyway, and is told that saving is unsure.

const NOTEBOOK = { type: "notebook", format: "json" };
const TEXT = { type: "file", format: "text" };
const BOTH_COUNT = "Both count, so keep both and carry on here.";

const open = new Set();
let app, tabs, unsavedLock;
let running = 0;

const stamp = (file) => file.hash ?? file.last_modified;
const textOf = (content) =>
  content.cells ? JSON.stringify(content.cells.map(sourceOf)) : content.replace(/\r\n?/g, "\n");
// Locks are shared by the browser's tabs. There are none at a plain http address on a network.
const withLock = (name, options, work) =>
  navigator.locks ? navigator.locks.request(`${tabs.name} ${name}`, options, work) : work();

// Whether this is a lesson that nobody has typed in. blackjack/launch/saving.py notes the same hash in it.
async function isUntouched({ sharedModel }) {
  if (!sharedModel.cells || !crypto.subtle) return false; // It too is absent at such an address.
  const sources = sharedModel.cells.map((cell) => cell.getSource()).join("\0");
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(sources));
  const inBase64 = btoa(String.fromCharCode(...new Uint8Array(hash)));
  return inBase64 === sharedModel.getMetadata("blackjack_untouched");
}

// A tab shares this lock while it has unsaved typing, so another can wait for all to be saved.
function showOtherTabs() {
  if ([...open].some((file) => file.isEdited)) {
    if (unsavedLock) return;
    const saved = new Promise((resolve) => (unsavedLock = resolve));
    withLock("unsaved", { mode: "shared" }, () => saved);
  } else {
    unsavedLock?.();
    unsavedLock = null;
  }
}

class OpenFile {
  constructor(context) {
    this.context = context;
    this.isNotebook = Boolean(context.model.sharedModel.cells);
    this.kind = this.isNotebook ? NOTEBOOK : TEXT;
    this.turn = Promise.resolve();
    this.savedText = this.read(context);
    this.write = context.save.bind(context);
    // Saves that overlap would ask whether to overwrite each other, so Ctrl+S takes its turn too.
    context.save = () =>
      this.inTurn(async () => (await this.catchUp().catch(() => {})) || this.save());
    context.model.contentChanged.connect(() => this.changed());
    context.disposed.connect(() => (open.delete(this), showOtherTabs()));
  }

  read({ model }) {
    const cells = model.sharedModel.cells;
    return cells ? JSON.stringify(cells.map((cell) => cell.getSource())) : model.toString();
  }

  // A view that is still open. A file can have several, and the first may have been closed.
  get view() {
    return [...app.shell.widgets("main")].find(({ context }) => context === this.context);
  }

  get isEdited() {
    return this.context.contentsModel?.writable && this.read(this.context) !== this.savedText;
  }

  changed() {
    if (this.updating) return;
    this.changedSinceWrite = true;
    if (!unsavedLock) showOtherTabs();
    this.saveAfter(SAVE_AFTER_MS);
  }

  saveAfter(wait) {
    this.timer ??= setTimeout(() => ((this.timer = null), this.sync()), wait);
  }

  inTurn(work) {
    const alone = () => withLock(this.context.path, {}, work);
    this.turn = this.turn.then(alone, alone).finally(showOtherTabs);
    return this.turn;
  }

  // Bring the page and the file into agreement. Trouble is told once, and never as a dialog.
  async sync() {
    try {
      await this.inTurn(async () => {
        if (this.context.isDisposed || (await this.catchUp())) return;
        const { model, contentsModel } = this.context;
        if (this.isEdited || (model.dirty && contentsModel.writable)) await this.save();
      });
      dismiss(app, this.warning);
      this.warning = null;
    } catch (error) {
      if (!this.isEdited) return;
      const advice = "Keep this page open, and copy or download your latest work.";
      this.warning ??= warn(app, `${this.context.path} cannot be saved. ${advice}`);
      if (!error.response) this.saveAfter(LONGEST_WAIT_MS); // The server may come back.
    }
  }

  async save() {
    const text = this.read(this.context);
    this.changedSinceWrite = false;
    this.writing = true;
    await this.write().finally(() => (this.writing = false));
    this.savedText = text;
    if (this.changedSinceWrite) this.context.model.dirty = true; // A key was typed meanwhile.
    tabs.postMessage({ saved: this.context.path });
    if (this.wasMissing) {
      const where = "All that this tab shows is now saved under that name again.";
      warn(app, `${this.context.path} was renamed or deleted elsewhere. ${where}`);
    }
    this.wasMissing = false;
  }

  // If the file has changed behind the page, show it, and say whether that was so.
  async catchUp() {
    const { context } = this;
    const { contents } = app.serviceManager;
    let now;
    try {
      now = await contents.get(context.path, { content: false, hash: true });
    } catch (error) {
      if (error.response?.status !== 404 || !this.isEdited) throw error;
      this.wasMissing = true; // Saving makes it again.
      return false;
    }
    if (stamp(now) === stamp(context.contentsModel)) return false;
    const theirs = await contents.get(context.path, { ...this.kind, content: true, hash: true });
    const theirText = textOf(theirs.content);
    if (theirText === this.savedText && this.isEdited) {
      context._updateContentsModel(theirs); // Only results differ, and typing matters more.
      return false;
    }
    let copy, keptText; // A key that is typed while the copy is saved goes into it too.
    while (this.isEdited && ![theirText, keptText].includes(this.read(context))) {
      keptText = this.read(context);
      if (await isUntouched(context.model)) continue;
      copy ??= await this.freeName();
      const content = this.isNotebook ? context.model.toJSON() : context.model.toString();
      await contents.save(copy, { ...this.kind, content });
    }
    this.show(theirs);
    if (copy) {
      const advice = this.isNotebook ? BOTH_COUNT : "Take from it whatever you still need.";
      warn(app, `${context.path} was changed elsewhere. Yours is kept as ${copy}. ${advice}`);
    }
    return true;
  }

  show(file) {
    const { context } = this;
    this.updating = true;
    try {
      if (this.isNotebook) updateNotebook(this.view.content, file.content);
      else updateText(context.model.sharedModel, textOf(file.content));
    } finally {
      this.updating = false;
    }
    context._updateContentsModel(file);
    context.model.dirty = false;
    this.savedText = this.read(context);
  }

  async freeName() {
    const { path } = this.context;
    const folder = await app.serviceManager.contents.get(path.replace(/\/?[^/]*$/, ""), {
      content: true,
    });
    for (let number = 2; ; number++) {
      const name = path.replace(/(\.[^./]*)?$/, ` (${number})$&`);
      if (!folder.content.some((file) => file.path === name)) return name;
    }
  }
}

const syncAll = (wanted = () => true) =>
  Promise.all([...open].filter(wanted).map((file) => file.sync()));

// Whether all typing, in every tab, is known to be saved.
async function saveEverything(cell) {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  const isOwn = (file) => file.view?.node.contains(cell.node);
  tabs.postMessage({});
  const saved = syncAll((file) => file.isEdited || (file.context.model.dirty && !isOwn(file)))
    .then(() => ![...open].some((file) => file.warning))
    .then((isSaved) => isSaved && withLock("unsaved", { signal }, () => true));
  const late = new Promise((resolve) => signal.addEventListener("abort", () => resolve(false)));
  return Promise.race([saved.catch(() => false), late]);
}

// Checks and hand_in read saved files. JupyterLab has no hook that can add to a cell's request,
// which is how the kernel learns that they are up to date.
function saveBeforeRunning(CodeCell) {
  const execute = CodeCell.execute;
  let saving; // Run All's cells share one wait, which keeps them in order.
  CodeCell.execute = async (cell, session, metadata) => {
    saving ??= saveEverything(cell).finally(() => (saving = null));
    running++;
    try {
      const blackjack_saved = await saving;
      return await execute(cell, session, { ...metadata, blackjack_saved });
    } finally {
      if (!--running) syncAll((file) => !file.timer); // The cell may have written to a file.
    }
  };
}

// An upload takes its turn too, or a save that had already looked at the file would undo it.
function uploadInTurn(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    const file =
      model?.format === "base64" && [...open].find(({ context }) => context.path === path);
    return file ? file.inTurn(() => save(path, model)) : save(path, model);
  };
}

// So does a rename. The browser edition makes one by copying, and would miss a save meanwhile.
function renameInTurn(contents) {
  const rename = contents.rename.bind(contents);
  contents.rename = (path, newPath) => withLock(path, {}, () => rename(path, newPath));
}

// A rename in another tab of the browser is passed on as if it had been made in this one.
function followRename({ oldValue, newValue }) {
  const paths = new Map([...open].map((file) => [file, file.context.path]));
  const change = { type: "rename", oldValue, newValue, isFromAnotherTab: true };
  app.serviceManager.contents.fileChanged.emit(change);
  for (const [{ context }, path] of paths) {
    if (context.path === path) continue;
    const where = `Your work is now in ${context.path}, and this tab saves there.`;
    warn(app, `${path} was renamed in another tab. ${where}`);
  }
}

export function activate(lab, CodeCell) {
  app = lab;
  tabs = new BroadcastChannel(`blackjack ${app.serviceManager.serverSettings.baseUrl}`);
  // Another tab says what it has renamed or saved. Any message also asks that all typing be saved.
  tabs.onmessage = ({ data: { renamed, saved } }) => {
    if (renamed) followRename(renamed);
    syncAll((file) => file.isEdited || file.context.path === saved);
  };
  const known = new WeakSet(); // Two views of one file share a context.
  function createNew(_, context) {
    if (!known.has(context)) context.ready.then(() => open.add(new OpenFile(context)));
    known.add(context);
  }
  for (const kind of ["Notebook", "Editor"])
    app.docRegistry.addWidgetExtension(kind, { createNew });
  app.serviceManager.contents.fileChanged.connect((_, change) => {
    const { type, newValue } = change;
    if (type === "rename" && !change.isFromAnotherTab) tabs.postMessage({ renamed: change });
    for (const file of open) {
      if (type !== "save" || file.context.path !== newValue.path || file.writing) continue;
      // An upload has replaced the file, so nothing that the tab shows is saved any more.
      // While a cell runs, the change is the kernel's, and bring_back replaces no work.
      if (!running) file.savedText = null;
      file.sync();
    }
  });
  document.addEventListener("visibilitychange", () => syncAll());
  for (const event of ["focus", "blur"]) window.addEventListener(event, () => syncAll());
  uploadInTurn(app.serviceManager.contents);
  renameInTurn(app.serviceManager.contents);
  saveBeforeRunning(CodeCell);
}
