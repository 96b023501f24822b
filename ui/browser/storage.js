// Inside another site's frame, a browser may refuse all storage, and Reflex can't start without it.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name].length;
  } catch {
    const held = new Map();
    const value = { getItem: (key) => held.get(key) ?? null, setItem: (key, text) => void held.set(key, String(text)), removeItem: (key) => void held.delete(key), clear: () => held.clear() };
    Object.defineProperty(window, name, { value });
  }
}
