// Show a warning until it is closed, and give its id. JupyterLab cuts one at 140 characters.
export function warn(app, message) {
  const options = { autoClose: false };
  return app.commands.execute("apputils:notify", { message, type: "warning", options });
}

export async function dismiss(app, notice) {
  if (notice) app.commands.execute("apputils:dismiss-notification", { id: await notice });
}
