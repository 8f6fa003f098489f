// Saves work within seconds, before a cell runs and when the page is hidden, and never over a file
// that has changed elsewhere. Every edition loads it. It needs no bundler, so the end of this file
// does by hand what a bundler would: it tells JupyterLab where to find the plugin.
(() => {
  const SAVE_AFTER_MS = 1000;
  const LONGEST_WAIT_MS = 5000; // After this a cell runs anyway, and is told that saving is unsure.

  const open = new Set();
  let app, tabs, unsavedLock;
  let running = 0;

  const stamp = (file) => file.hash ?? file.last_modified;
  const textOf = (content) =>
    content.cells
      ? JSON.stringify(content.cells.map((cell) => [cell.source].flat().join("")))
      : content;
  // Locks are shared by the browser's tabs. There are none at a plain http address on a network.
  const withLock = (name, options, work) =>
    navigator.locks ? navigator.locks.request(`${tabs.name} ${name}`, options, work) : work();

  function warn(message) {
    return app.commands.execute("apputils:notify", {
      message,
      type: "warning",
      options: { autoClose: false },
    });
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
    constructor(context, widget) {
      Object.assign(this, {
        context,
        widget,
        turn: Promise.resolve(),
        savedText: this.read(context),
      });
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

    get isEdited() {
      return this.context.contentsModel?.writable && this.read(this.context) !== this.savedText;
    }

    changed() {
      if (this.reloading) return;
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
    async sync(wasUploaded = false) {
      try {
        await this.inTurn(async () => {
          if (this.context.isDisposed || (await this.catchUp(wasUploaded))) return;
          const { model, contentsModel } = this.context;
          if (this.isEdited || (model.dirty && contentsModel.writable)) await this.save();
        });
        this.warning?.then((id) => app.commands.execute("apputils:dismiss-notification", { id }));
        this.warning = null;
      } catch (error) {
        if (!this.isEdited) return;
        const advice = "Keep this page open, and copy or download your latest work.";
        this.warning ??= warn(`${this.context.path} cannot be saved. ${advice}`);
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
      tabs.postMessage(this.context.path);
    }

    // If the file has changed behind the page, show it, and say whether that was so.
    async catchUp(wasUploaded) {
      const { context } = this;
      const { contents } = app.serviceManager;
      const now = await contents
        .get(context.path, { content: false, hash: true })
        .catch((error) => {
          if (error.response?.status === 404 && this.isEdited) return null; // Saving makes it again.
          throw error;
        });
      if (!now || stamp(now) === stamp(context.contentsModel)) return false;
      const type = context.model.sharedModel.cells ? "notebook" : "file";
      const format = type === "notebook" ? "json" : "text";
      const theirs = textOf(
        (await contents.get(context.path, { type, format, content: true })).content,
      );
      if (theirs === this.savedText && this.isEdited) {
        context._updateContentsModel(now); // Only results differ, and typing matters more.
        return false;
      }
      this.reloading = this.widget.node.inert = true; // No key may land on a page that is going.
      try {
        if ((this.isEdited || wasUploaded) && theirs !== this.read(context)) {
          const content = type === "notebook" ? context.model.toJSON() : context.model.toString();
          const copy = await this.freeName();
          await contents.save(copy, { type, format, content });
          warn(
            `${context.path} was changed from elsewhere, and now shows that version. Yours is kept as ${copy}.`,
          );
        }
        await context.revert();
        this.savedText = this.read(context);
      } finally {
        this.reloading = this.widget.node.inert = false;
        // A tab chosen meanwhile could not take the focus, so commands would act on a hidden one.
        if (this.widget.isVisible && app.shell.currentWidget?.isHidden) this.widget.activate();
      }
      return true;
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
    const isOwn = (file) => file.widget.node.contains(cell.node);
    tabs.postMessage(null);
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

  function activate(lab, CodeCell) {
    app = lab;
    tabs = new BroadcastChannel(`blackjack ${app.serviceManager.serverSettings.baseUrl}`);
    // Another tab names a file that it has saved, or names none to ask that all be saved.
    tabs.onmessage = ({ data }) => syncAll((file) => file.isEdited || file.context.path === data);
    const known = new WeakSet(); // Two views of one file share a context.
    function createNew(widget, context) {
      if (!known.has(context)) context.ready.then(() => open.add(new OpenFile(context, widget)));
      known.add(context);
    }
    for (const kind of ["Notebook", "Editor"])
      app.docRegistry.addWidgetExtension(kind, { createNew });
    app.serviceManager.contents.fileChanged.connect((_, { type, newValue }) => {
      for (const file of open) {
        // While a cell runs, the change is the kernel's, and bring_back replaces no work.
        const isAnothers = type === "save" && file.context.path === newValue.path && !file.writing;
        if (isAnothers) file.sync(!running);
      }
    });
    document.addEventListener("visibilitychange", () => syncAll());
    for (const event of ["focus", "blur"]) window.addEventListener(event, () => syncAll());
    uploadInTurn(app.serviceManager.contents);
    saveBeforeRunning(CodeCell);
  }

  let shared;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["blackjack-saving"] = {
    init(modules) {
      shared = modules;
    },
    async get() {
      const { CodeCell } = (await Object.values(shared["@jupyterlab/cells"])[0].get())();
      const start = (lab) => activate(lab, CodeCell);
      return () => ({ id: "blackjack-saving:plugin", autoStart: true, activate: start });
    },
  };
})();
