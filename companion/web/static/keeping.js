// What can be done with a game's record: resuming it, exporting it, and taking it out of the totals.
import { post } from "./api.js";
import { html, page } from "./dom.js";
import { fateOfGame } from "./pieces.js";
import { button, confirmed, footer } from "./sheet.js";
import { state } from "./state.js";

export function keeping(sheet, id, refresh, history) {
  function changed() {
    refresh();
    history?.changed();
  }

  async function resume() {
    const ask = () => post(`/api/games/${id}/resume`, { seq: state.seq });
    const question = `Another game is under way. ${fateOfGame(state)}`;
    if (!(await (state.under_way ? confirmed("Resume this game?", question, "Resume it", ask, (now) => now.game) : sheet.settle(ask)))) return;
    sheet.close();
    history?.resumed();
  }

  const mark = (removed) => post(`/api/games/${id}/removed`, { removed });
  const question = "Its wins and rolls will no longer count. You can put it back from “Removed games” in History.";
  const remove = button("Remove from the totals", async () => (await confirmed("Remove this game?", question, "Remove it", () => mark(true))) && changed());
  const restore = button("Put back in the totals", async () => (await sheet.check(mark(false))) && changed());
  const link = html("a", { download: "" }, "Export this game");
  const bar = footer(button("Resume this game", resume, "primary"));

  function show({ played, removed, can_resume }) {
    link.href = `/api/games/${id}?utc_offset=${-new Date(played ?? Date.now()).getTimezoneOffset()}`;
    // Only from History: in the game in hand it would be one slip away.
    remove.hidden = removed || !history || page.seat;
    restore.hidden = !removed || page.seat;
    bar.hidden = !can_resume || page.seat;
  }
  return { links: html("div", { class: "links" }, link, remove, restore), footer: bar, show };
}
