// Every open notebook starts a Python, so reopening all of last week's tabs would swamp a small
// computer. jupyter-lite.json has them forgotten, and a reload opens the one in the address.

export function activate({ shell, restored }) {
  function update() {
    const path = shell.currentWidget?.context?.path;
    history.replaceState(null, "", path ? `?path=${encodeURIComponent(path)}` : "?");
  }
  restored.then(() => {
    update();
    shell.layoutModified.connect(update);
    shell.currentPathChanged.connect(update);
  });
}
