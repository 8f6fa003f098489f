// JupyterLab looks for a link's place before a newly opened notebook is drawn, and then misses it
// or stops short. So this goes there again, once the page has settled.
(() => {
  const SETTLING_MS = 500;

  function activate({ commands, shell }) {
    commands.commandExecuted.connect(async (_, { id, args, result }) => {
      if (id !== "rendermime:handle-local-link" || !args.id) return;
      await result;
      const opened = [...shell.widgets("main")].find(({ context }) => context?.path === args.path);
      await opened?.revealed;
      setTimeout(() => opened?.isVisible && opened.setFragment(args.id), SETTLING_MS);
    });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["blackjack-links"] = {
    init() {},
    get: async () => () => ({ id: "blackjack-links:plugin", autoStart: true, activate }),
  };
})();
