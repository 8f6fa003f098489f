// What the course adds to JupyterLite. It is small enough to need no bundler, so the end of this
// file does by hand what a bundler would: it tells JupyterLab where to find the plugin.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const STILL = "blackjack_still";

  function warn(app, message, autoClose = false) {
    app.commands.execute("apputils:notify", { message, type: "warning", options: { autoClose } });
  }

  // The work of blackjack/saving.py, where there is no server. It is done as a notebook is read,
  // which covers one that is reopened, one that was uploaded and one that is being downloaded.
  function dropLiveViews(contents) {
    const read = contents.get.bind(contents);
    contents.get = async (...request) => {
      const file = await read(...request);
      for (const cell of file.content?.cells ?? []) {
        for (const output of cell.outputs ?? []) {
          if (output.metadata?.[STILL]) delete output.data[WIDGET_VIEW];
        }
      }
      return file;
    };
  }

  // Python looks for a new module only when its folder's date has changed, and here none ever does.
  function dateFolders(contents) {
    const read = contents.get.bind(contents);
    let last_modified = new Date().toISOString();
    contents.fileChanged.connect(() => (last_modified = new Date().toISOString()));
    contents.get = async (...request) => {
      const file = await read(...request);
      return file.type === "directory" ? { ...file, last_modified } : file;
    };
  }

  // Saving every second meets two races that JupyterLab's two minutes hide. Saves that overlap ask
  // whether to overwrite each other, and a key typed during a save is taken to have been saved.
  function saveInTurn(_widget, context) {
    const save = context.save.bind(context);
    let last = Promise.resolve();
    let changed = false;
    context.model.contentChanged.connect(() => (changed = true));
    async function saveNow() {
      changed = false;
      await save();
      if (changed) context.model.dirty = true;
    }
    context.save = () => (last = last.then(saveNow, saveNow));
  }

  // A cell that is run in the moment before its notebook has a kernel would be skipped in silence.
  function holdEarlyRuns({ commands, shell }) {
    const execute = commands.execute.bind(commands);
    commands.execute = (id, args) => {
      const session = shell.currentWidget?.sessionContext;
      const early = /^(notebook|runmenu):run/.test(id) && session && !session.isReady;
      return early ? session.ready.then(() => execute(id, args)) : execute(id, args);
    };
  }

  // Python reaches the student's files through a service worker. A kernel that starts before the
  // worker does gets an empty folder of its own, and what it writes there is lost.
  async function waitForFiles(app, workers) {
    if (navigator.serviceWorker) await workers.ready.catch(() => {});
    if (!workers.enabled) {
      warn(app, "Python cannot see your files here. Use an ordinary window, and an https address.");
      return;
    }
    await navigator.serviceWorker.ready;
  }

  // Finding no note of its version, JupyterLite's second visit removes the service worker of every
  // site on the host, and another site that is open loses its files.
  function spareOtherSites(app) {
    const { baseUrl } = app.serviceManager.serverSettings;
    const note = `${baseUrl}service-worker.js?enableCache=false-version`;
    if (!localStorage.getItem(note)) localStorage.setItem(note, app.version);
  }

  // JupyterLite ends Run All at any error, even in a cell that is tagged raises-exception.
  // The error is on the page by the time of the reply, so only the reply has to change.
  function carryOnPastExpectedErrors(kernel) {
    const execute = kernel.executeRequest.bind(kernel);
    kernel.executeRequest = async (request) => {
      const reply = await execute(request);
      return request.stop_on_error === false ? { ...reply, status: "ok" } : reply;
    };
    return kernel;
  }

  function explainTheStopButton(app) {
    app.commands.commandExecuted.connect((_, { id }) => {
      if (id.includes(":interrupt")) {
        const advice = "If it will not end, choose Kernel ▸ Restart Kernel. Your code stays.";
        warn(app, `The browser edition cannot stop a running cell. ${advice}`, 15_000);
      }
    });
  }

  // Every open notebook starts a Python, so reopening all of last week's tabs would swamp a small
  // computer. jupyter-lite.json has them forgotten, and a reload opens the one in the address.
  function keepTheFileInTheAddress({ shell }) {
    const update = () => {
      const path = shell.currentWidget?.context?.path;
      history.replaceState(null, "", path ? `?path=${encodeURIComponent(path)}` : "?");
    };
    update();
    shell.layoutModified.connect(update);
    shell.currentPathChanged.connect(update);
  }

  async function activate(app, workers, kernels) {
    dropLiveViews(app.serviceManager.contents);
    dateFolders(app.serviceManager.contents);
    for (const kind of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(kind, { createNew: saveInTurn });
    }
    spareOtherSites(app);
    holdEarlyRuns(app);
    explainTheStopButton(app);
    app.restored.then(() => keepTheFileInTheAddress(app));
    navigator.storage?.persist(); // Asks the browser to keep the work when the disk is nearly full.
    await app.activatePlugin("@jupyterlite/pyodide-kernel-extension:kernel");
    const startKernel = kernels.factories.get("python");
    kernels.factories.set("python", async (options) => {
      await waitForFiles(app, workers);
      return carryOnPastExpectedErrors(await startKernel(options));
    });
  }

  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["blackjack-site"] = {
    init(modules) {
      shared = modules;
    },
    async get() {
      const { IServiceWorkerManager } = await load("@jupyterlite/apputils");
      const { IKernelSpecs } = await load("@jupyterlite/services");
      const requires = [IServiceWorkerManager, IKernelSpecs];
      return () => ({ id: "blackjack-site:plugin", autoStart: true, requires, activate });
    },
  };
})();
