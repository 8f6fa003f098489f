// Reads the student's files as Jupyter's server would.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const STILL = "blackjack_still";

// A file may hold an output's text, HTML or picture as a list of lines, which would be shown with
// commas between. Only in JSON is a list really a list.
// Dropping a table's live view is the work of blackjack/launch/saving.py, where there is no server.
function tidyOutputs(notebook) {
  for (const output of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    if (Array.isArray(output.text)) output.text = output.text.join("");
    for (const [type, value] of Object.entries(output.data ?? {})) {
      if (Array.isArray(value) && !type.endsWith("json")) output.data[type] = value.join("");
    }
    if (output.metadata?.[STILL]) delete output.data[WIDGET_VIEW];
  }
}

// JupyterLite would open a .zip as text, with each byte that is not text replaced, and save that.
function refuseUnlessText({ name, format, content }) {
  if (format !== "base64") return;
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      `${name} is not UTF-8 text, so it cannot be opened here. It is unharmed. ` +
        "To download it, right-click it in the list on the left, and choose Download.",
    );
  }
}

export function activate({ serviceManager: { contents } }) {
  // Python looks for a new module only when its folder's date has changed, and here none ever does.
  let last_modified = new Date().toISOString();
  contents.fileChanged.connect(() => (last_modified = new Date().toISOString()));

  const read = contents.get.bind(contents);
  contents.get = async (path, options) => {
    if (options?.content && options.format === "text") {
      refuseUnlessText(await read(path, { content: true }));
    }
    const file = await read(path, options);
    if (file.type === "notebook" && file.content?.cells) tidyOutputs(file.content);
    return file.type === "directory" ? { ...file, last_modified } : file;
  };

  navigator.storage?.persist(); // Asks the browser to keep the work when the disk is nearly full.
}
