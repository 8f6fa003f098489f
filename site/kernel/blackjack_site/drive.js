// Keeps Python's view of the student's folder true. The page's end is workers.js, in the plugin.
({ FS, ERRNO_CODES }) => {
  if (!FS.analyzePath("/drive").exists) return; // There is no service worker.
  const { mount } = FS.lookupPath("/drive").node;
  const drive = mount.type.API;

  // A request that fails becomes an OSError. Any other kind of error here would end Python.
  const request = drive.request.bind(drive);
  drive.request = (asked) => {
    let reply;
    try {
      reply = request(asked);
    } catch {
      reply = { failed: "EIO" };
    }
    if (reply?.failed) throw new FS.ErrnoError(ERRNO_CODES[reply.failed]);
    return reply;
  };

  // A file that the page once saved as text would be written as text, whatever its new bytes.
  const put = drive.put.bind(drive);
  drive.put = (path, { data }) => put(path, { data, format: "base64" });

  // Emscripten remembers each name that it has seen, but the student may rename or delete the file.
  const remembered = FS.lookupNode;
  FS.lookupNode = (folder, name) => {
    const node = remembered(folder, name);
    if (folder.mount !== mount || drive.lookup(mount.type.realPath(node)).ok) return node;
    FS.destroyNode(node);
    throw new FS.ErrnoError(ERRNO_CODES.ENOENT);
  };
};
