export function warn(app, message, autoClose = false) {
  app.commands.execute("apputils:notify", { message, type: "warning", options: { autoClose } });
}
