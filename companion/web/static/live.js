// An event stream that comes back by itself, and says when it is away.

// The table pings every 5 s.
const SILENT_AFTER = 12000;
const [FIRST_PATIENCE, MOST_PATIENCE] = [1500, 6000];

// `onData` is also told whether this is the first event of a connection. `signal` ends it, and `least`
// is how long the first event may take.
export function follow(url, onData, onOnline = () => {}, { signal, least = FIRST_PATIENCE } = {}) {
  let source, timer;
  let patience = least;

  function reopenIn(delay, isAway = true) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (isAway) onOnline(false);
      open();
    }, delay);
  }

  function open() {
    source?.close();
    clearTimeout(timer);
    // A browser allows six streams to one host, so a hidden page gives its own up.
    if (document.hidden || signal?.aborted) return;
    source = new EventSource(url);
    let count = 0;
    reopenIn(patience);
    // On slow Wi-Fi, tries that are all as short would all fail.
    patience = Math.max(least, Math.min(2 * patience, MOST_PATIENCE));
    source.addEventListener("ping", () => reopenIn(SILENT_AFTER));
    source.onmessage = (event) => {
      patience = least;
      reopenIn(SILENT_AFTER);
      onOnline(true);
      onData(JSON.parse(event.data), count++ === 0);
    };
    source.onerror = () => {
      source.close();
      // The table ends a healthy stream now and then, so one try is made before saying anything.
      reopenIn(500, !count);
    };
  }

  // Under a locked screen a stream dies without a word.
  document.addEventListener("visibilitychange", open, { signal });
  addEventListener("pageshow", (event) => event.persisted && open(), { signal });
  addEventListener("online", open, { signal });
  signal?.addEventListener("abort", open);
  open();
}
