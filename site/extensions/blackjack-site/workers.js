// The page's end of the service worker, through which Python reaches files and the keyboard.
// Python waits for each reply, and can do nothing else. Its own end is in site/kernel/.

export const requires = [
  ["@jupyterlite/apputils", "IServiceWorkerManager"],
  ["@jupyterlite/services", "IKernelClient"],
];

// JupyterLite sends no reply to a request that fails, such as one for a file that was renamed.
function answerFailedRequests(workers) {
  const drive = workers._driveContentsProcessor;
  const answer = drive.processDriveRequest.bind(drive);
  drive.processDriveRequest = (request) =>
    answer(request).catch((error) => ({ failed: error.response?.status === 404 ? "ENOENT" : "EIO" }));
}

// A browser ends a request after five minutes, and input() then makes another. That one waits
// for the box that is on the page already, with whatever has been typed in it.
function askOnce(workers, kernels) {
  const waiting = new Map();
  workers.registerStdinHandler("kernel", (request) => {
    const cell = request.parent_header.msg_id;
    if (!waiting.has(cell)) {
      const reply = kernels.handleStdin(request).finally(() => waiting.delete(cell));
      waiting.set(cell, reply);
    }
    return waiting.get(cell);
  });
}

// Finding no note of its version, JupyterLite's second visit removes the service worker of every
// site on the host, and another site that is open loses its files.
function spareOtherSites(app) {
  const { baseUrl } = app.serviceManager.serverSettings;
  const note = `${baseUrl}service-worker.js?enableCache=false-version`;
  if (!localStorage.getItem(note)) localStorage.setItem(note, app.version);
}

export function activate(app, workers, kernels) {
  answerFailedRequests(workers);
  askOnce(workers, kernels);
  spareOtherSites(app);
}
