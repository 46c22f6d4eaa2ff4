// The organiser's list of accounts and their members.

import { look } from "../../api.js";
import { amendAddress } from "../../navigation.js";
import { hereWith } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { choice, field } from "../standings/fields.js";
import { changeWatcher, poll } from "../standings/progress.js";
import { badge, count } from "../standings/words.js";
import { accountDetails } from "./account.js";
import { searchBox } from "./controls.js";
import { rosterPanel } from "./roster.js";

/**
 * @typedef {{member: number, name: string, details: Record<string, string>, code: string | null,
 *   joined_at: string | null, submitted_at: string | null}} Member
 */

/**
 * @typedef {{name: string, suspended: boolean, has_token: boolean, created_at: string,
 *   submitted_at: string | null, bots: import("../author/account.js").Bot[], members: Member[],
 *   extensions: import("../standings/deadlines.js").Extension[]}} Account
 */

/** @type {Record<string, (account: Account) => boolean>} */
const FILTERS = {
  Everyone: () => true,
  "Somebody has not joined": ({ members }) => members.some(({ joined_at }) => !joined_at),
  "Nothing submitted": ({ submitted_at }) => !submitted_at,
  "With an extension": ({ extensions }) => extensions.length > 0,
  Suspended: ({ suspended }) => suspended,
};

/** @param {Account} account */
function wordsOf({ name, members, bots }) {
  const people = members.flatMap((member) => [member.name, ...Object.values(member.details)]);
  return [name, ...people, ...bots.map((bot) => bot.name)];
}

/** @param {Member[]} members */
function countJoined(members) {
  return members.filter(({ joined_at }) => joined_at).length;
}

/** @param {Account} account */
function summary({ name, suspended, submitted_at, members, extensions }) {
  const joined = countJoined(members);
  const names = members.flatMap((member, index) => [index > 0 && ", ", el("bdi", {}, member.name)]);
  return el(
    "summary",
    {},
    el("strong", {}, el("bdi", {}, name)),
    el("span", { class: "dim names" }, names),
    el(
      "span",
      { class: "marks" },
      suspended && badge("suspended", "bad"),
      extensions.length > 0 && badge("extension", "gold"),
      joined < members.length && badge(`${joined} of ${members.length} joined`, "gold"),
      submitted_at ? badge("submitted", "good") : badge("no entry", "dim"),
    ),
  );
}

/** @param {Account[]} accounts */
function totals(accounts) {
  const members = accounts.flatMap((account) => account.members);
  const submitted = accounts.filter(({ submitted_at }) => submitted_at).length;
  const people = count(members.length, "person", "people");
  return [
    members.length > 0 && `${countJoined(members)} of ${people} joined. `,
    `${submitted} of ${count(accounts.length, "account")} submitted.`,
  ];
}

/** @type {import("./organiser.js").Section} */
export async function peopleSection({ games, upcoming, query, signal }) {
  /** @type {Account[]} */
  let accounts = [];
  /** The accounts that are unfolded, which stay so when the list is redrawn. */
  const unfolded = new Set();
  const hasChanged = changeWatcher();
  const tally = el("p", { class: "dim totals" });
  const list = el("div", { class: "accounts" });
  const search = searchBox(query, draw);
  const filter = choice(
    "filter",
    Object.keys(FILTERS).map((name) => [name, name]),
    query.get("show") ?? "",
  );
  filter.addEventListener("change", () => {
    amendAddress(hereWith({ show: filter.selectedIndex > 0 ? filter.value : null }));
    draw();
  });

  /** @param {Account} account */
  function item(account) {
    const key = account.members[0]?.member ?? account.name; // a number outlasts a new name
    const body = el("div");
    const details = el("details", { open: unfolded.has(key) }, summary(account), body);
    function follow() {
      if (details.open) unfolded.add(key);
      else unfolded.delete(key);
      if (details.open && !body.firstChild)
        fill(body, accountDetails(account, [...games, ...upcoming], refresh));
    }
    details.addEventListener("toggle", follow);
    if (details.open) follow();
    return details;
  }

  function draw() {
    const shown = accounts.filter(
      (each) => FILTERS[filter.value](each) && search.finds(wordsOf(each)),
    );
    const none = accounts.length ? "Nobody fits this search." : "Nobody is here yet.";
    fill(tally, totals(accounts), shown.length < accounts.length && ` ${shown.length} shown.`);
    fill(list, shown.length ? shown.map(item) : el("p", { class: "empty" }, none));
  }

  async function refresh() {
    ({ accounts } = await look("accounts", {}, signal));
    accounts.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    if (hasChanged(accounts)) draw();
  }

  await refresh();
  poll(refresh, signal);
  const filters = [field("Search", search.input), field("Show", filter)];
  return [rosterPanel(refresh), el("div", { class: "filters" }, filters), tally, list];
}
