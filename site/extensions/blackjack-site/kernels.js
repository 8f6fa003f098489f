// Starts each kernel, and passes on what it says.
import { warn } from "./notices.js";

export const requires = [
  ["@jupyterlite/apputils", "IServiceWorkerManager"],
  ["@jupyterlite/services", "IKernelSpecs"],
  ["@jupyterlab/docmanager", "IDocumentManager"],
];

const GATHERING_MS = 100;
const FIRST_ADDRESS = location.href; // JupyterLite soon takes the path out of it.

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

// Each piece of each print() comes as a message, and the page draws the output anew for every one.
// So pieces are joined, and sent on after a moment or ahead of any other message.
function gatherPrinting(send) {
  let held;
  function flush() {
    if (held) send(held);
    held = undefined;
  }
  return (message) => {
    if (message.header.msg_type !== "stream") {
      flush();
      send(message);
    } else if (held?.content.name === message.content.name) {
      held.content.text += message.content.text;
    } else {
      flush();
      held = message;
      setTimeout(flush, GATHERING_MS);
    }
  };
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

// Python takes longer to start than the page takes to draw, so the two go on side by side. The
// notebook in the address finds its session as it would after a reload of JupyterLab.
async function startEarly({ serviceManager: { contents, sessions } }, documents) {
  const path = new URL(FIRST_ADDRESS).searchParams.get("path");
  if (!path?.endsWith(".ipynb")) return;
  const { name } = await contents.get(path, { content: false });
  const kernel = { name: "python" };
  // Only one connection to a kernel gets its widgets, and that must be the notebook's.
  const options = { kernelConnectionOptions: { handleComms: false } };
  const early = await sessions.startNew({ path, name, type: "notebook", kernel }, options);
  const opened = documents.findWidget(path)?.context.sessionContext;
  await opened?.ready;
  if (opened && opened.session?.id !== early.id) await early.shutdown(); // It got there first.
  early.dispose();
}

export async function activate(app, workers, specs, documents) {
  explainTheStopButton(app);
  await app.activatePlugin("@jupyterlite/pyodide-kernel-extension:kernel");
  const start = specs.factories.get("python");
  specs.factories.set("python", async (options) => {
    await waitForFiles(app, workers);
    const sendMessage = gatherPrinting((message) => {
      // The kernel's word on too much output comes at the end of it, far out of view.
      const warning = message.content.metadata?.blackjack_warning;
      if (warning) warn(app, warning, 30_000);
      options.sendMessage(message);
    });
    return carryOnPastExpectedErrors(await start({ ...options, sendMessage }));
  });
  startEarly(app, documents).catch(console.warn);
}
