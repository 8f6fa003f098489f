// A newly opened notebook's cells change height as they are drawn, for seconds on a slow machine,
// and carry a link's place out of view. So this goes there again whenever they do.
(() => {
  const TAKING_OVER = ["pointerdown", "keydown", "wheel"];
  const LONGEST_MS = 20_000; // A screen reader can move on without any of those events.

  async function holdPlace(panel, place) {
    const hold = new AbortController();
    const { signal } = hold;
    for (const type of TAKING_OVER) {
      addEventListener(type, () => hold.abort(), { capture: true, signal });
    }
    await panel.revealed;
    setTimeout(() => hold.abort(), LONGEST_MS);
    const { viewportNode, outerNode } = panel.content;
    let before;
    while (!signal.aborted && panel.isVisible) {
      const { top, height } = viewportNode.getBoundingClientRect();
      const layout = `${Math.round(top + outerNode.scrollTop)} ${height}`;
      if (layout !== before) panel.setFragment(place);
      before = layout;
      await new Promise(requestAnimationFrame);
    }
  }

  function activate({ commands, shell }) {
    commands.commandExecuted.connect(async (_, { id, args, result }) => {
      if (id !== "rendermime:handle-local-link" || !args.id) return;
      await result;
      const opened = [...shell.widgets("main")].find(({ context }) => context?.path === args.path);
      if (opened?.content.viewportNode) holdPlace(opened, args.id);
    });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["blackjack-links"] = {
    init() {},
    get: async () => () => ({ id: "blackjack-links:plugin", autoStart: true, activate }),
  };
})();
