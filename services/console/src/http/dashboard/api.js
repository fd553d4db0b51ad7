const TOKEN = 'dod-token';

export const signedIn = () => sessionStorage.getItem(TOKEN) !== null;
export const signIn = (token) => sessionStorage.setItem(TOKEN, token);
export const signOut = () => sessionStorage.removeItem(TOKEN);

async function request(path, options) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` };
  const response = await fetch(`api/v1${path}`, { headers, ...options }).catch(() => {
    throw new Error('dod-agent cannot be reached. What is shown may be out of date.');
  });
  if (response.ok) return response;
  const { error = `The server answered ${response.status}.` } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error), { status: response.status });
}

export const get = async (path) => (await request(path)).json();
export const post = (path, body) => request(path, { method: 'POST', body: JSON.stringify(body) });

/** Calls `onNews` whenever an incident changes, until `signal` aborts. EventSource cannot send a token. */
export async function watch(signal, onNews, onLink) {
  while (!signal.aborted) {
    try {
      const reader = (await request('/events', { signal })).body.pipeThrough(new TextDecoderStream()).getReader();
      onLink('Live');
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        if (!chunk.value.startsWith(':') || chunk.value.includes('\nid:')) onNews();
      }
    } catch {
      // The view is loaded again below, and that shows the cause.
    }
    if (signal.aborted) return;
    onLink('Reconnecting…');
    onNews();
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}
