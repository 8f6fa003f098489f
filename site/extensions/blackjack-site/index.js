// What the course adds to JupyterLite: one plugin for each file named here. They are small enough
// to need no bundler, so this file does by hand what one would, and tells JupyterLab where they are.
(() => {
  const JOBS = ["address", "downloads", "files", "kernels", "workers"];
  const here = document.currentScript.src;
  const loading = JOBS.map((job) => import(new URL(`${job}.js`, here)));

  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();

  async function plugin(job, index) {
    const { requires = [], activate } = await loading[index];
    const tokens = requires.map(async ([from, token]) => (await load(from))[token]);
    const id = `blackjack-site:${job}`;
    return { id, autoStart: true, requires: await Promise.all(tokens), activate };
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["blackjack-site"] = {
    init(modules) {
      shared = modules;
    },
    async get() {
      const plugins = await Promise.all(JOBS.map(plugin));
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
