// Both Downloads. JupyterLite's own go by a file's name, and hand out base64 text when that
// misleads them, so jupyter-lite.json turns them off.
import { warn } from "./notices.js";

export const requires = [
  ["@jupyterlab/docmanager", "IDocumentManager"],
  ["@jupyterlab/filebrowser", "IFileBrowserFactory"],
  ["@jupyterlab/mainmenu", "IMainMenu"],
];

// What was uploaded, published or written by Python is kept as bytes. A notebook that the page
// has saved is kept as an object.
async function contentOf(contents, path) {
  if ((await contents.get(path, { content: false })).format === "json") {
    const { content } = await contents.get(path, { content: true });
    return `${JSON.stringify(content, null, 1)}\n`;
  }
  const address = await contents.getDownloadUrl(path);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The site answered ${response.status}.`);
  return response.blob().finally(() => URL.revokeObjectURL(address));
}

export function activate(app, documents, browsers, menus) {
  async function download(path) {
    const link = document.createElement("a");
    link.download = path.split("/").at(-1);
    const open = documents.findWidget(path, null)?.context;
    try {
      if (open?.model.dirty) await open.save();
      const content = await contentOf(app.serviceManager.contents, path);
      // Given any other type, a browser may change the end of the name to suit it.
      link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
      link.click();
    } catch (error) {
      warn(app, `${link.download} was not downloaded. ${error.message}`);
    }
  }

  const inFront = () => app.shell.currentWidget?.context?.path;
  app.commands.addCommand("docmanager:download", {
    label: "Download",
    isEnabled: () => Boolean(inFront()),
    execute: () => download(inFront()),
  });
  app.commands.addCommand("filebrowser:download", {
    label: "Download",
    async execute() {
      for (const { type, path } of [...browsers.tracker.currentWidget.selectedItems()]) {
        if (type !== "directory") await download(path);
      }
    },
  });
  menus.fileMenu.addGroup([{ command: "docmanager:download" }], 6);
  const selector = '.jp-DirListing-item[data-isdir="false"]';
  app.contextMenu.addItem({ command: "filebrowser:download", selector, rank: 9 });
}
