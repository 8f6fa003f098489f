// What the course adds to JupyterLab in every edition: one job for each file named here. They need
// no bundler, so this file does by hand what one would, and tells JupyterLab where they are.
(() => {
  const here = document.currentScript.src;
  const loading = ["links.js", "running.js", "saving.js"].map((job) => import(new URL(job, here)));

  let shared;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["blackjack-course"] = {
    init(modules) {
      shared = modules;
    },
    async get() {
      const { CodeCell } = (await Object.values(shared["@jupyterlab/cells"])[0].get())();
      const jobs = await Promise.all(loading);
      const activate = (app) => jobs.forEach((job) => job.activate(app, CodeCell));
      return () => ({ id: "blackjack-course:plugin", autoStart: true, activate });
    },
  };
})();
