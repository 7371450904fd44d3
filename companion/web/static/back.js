// The browser's Back closes the top dialog. Each open dialog has an entry in the browser's history.

const open = [];
let isRewinding = false;

const entries = () => history.state?.dialogs ?? 0;

function keepInStep() {
  if (isRewinding) return;
  while (entries() < open.length) history.pushState({ dialogs: entries() + 1 }, "");
  isRewinding = entries() > open.length;
  if (isRewinding) history.go(open.length - entries());
}

export function showDialog(dialog) {
  const closed = () => {
    open.splice(open.indexOf(dialog), 1);
    // Later, as another dialog may be about to take this one's entry.
    setTimeout(keepInStep);
  };
  dialog.addEventListener("close", closed, { once: true, capture: true });
  dialog.showModal();
  open.push(dialog);
  if (open.every((each) => each.open)) keepInStep();
}

addEventListener("popstate", () => {
  // Following the card's link is no step back.
  const leaving = isRewinding || location.hash ? [] : open.slice(entries()).reverse();
  isRewinding = false;
  for (const dialog of leaving) dialog.close();
  if (!leaving.length && !location.hash) keepInStep();
});
// A reload keeps the entry, but not its dialog.
history.replaceState(null, "");
