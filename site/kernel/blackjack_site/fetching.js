// Gives up on packages once nothing has come for a while. Some filters neither pass a request nor
// refuse it, and Pyodide would wait for ever. A slow line is given as long as it needs.
() => {
  const SILENCE_MS = 10_000;
  const plainFetch = globalThis.fetch;
  let fetches = new AbortController();
  let timer;

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      fetches.abort();
      fetches = new AbortController();
    }, SILENCE_MS);
  }

  // Pyodide asks for a package with its hash. Given one, fetch() shows no progress until the end,
  // so the hash is checked afterwards, on the copy in memory.
  globalThis.fetch = async (address, options) => {
    if (!options?.integrity) return plainFetch(address, options);
    heard();
    const response = await plainFetch(address, { signal: fetches.signal });
    if (!response.ok) return response;
    const pieces = [];
    const body = response.body.getReader();
    for (let piece; !(piece = await body.read()).done; heard()) pieces.push(piece.value);
    const copy = URL.createObjectURL(new Blob(pieces));
    return plainFetch(copy, options).finally(() => URL.revokeObjectURL(copy));
  };
};
