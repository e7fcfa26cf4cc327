import { dayOf, dayStart, mondayOf, monthOf, monthStart, weekOf } from "./calendar.ts";
import { enteredServers } from "./game.ts";
import { unfinishedGame } from "./history.ts";
import { storedName } from "./name.ts";
import { type Listing, newListing, type Player, type Results } from "./player.ts";
import { isHidden } from "./privacy.ts";
import { STREAK_REACH } from "./streak.ts";

export const MAX_SERVERS = 25;
/** Whoever has not played in a server for this many days leaves its streak list. */
const ABSENCE = 30;

/** Where a player is, what they are called there, and when. */
export interface Activity {
  server: string | undefined;
  name: string | undefined;
  now: number;
}

export function listingIn(player: Player, server: string | undefined): Listing | undefined {
  return player.listings.find((listing) => listing.server === server);
}

function withChangedListing(player: Player, changed: Listing): Player {
  const listings = player.listings.map((each) => (each.server === changed.server ? changed : each));
  return { ...player, listings };
}

/** Whether the player has an unfinished daily whose result this server will get. */
function awaitsResult(player: Player, { server }: Listing): boolean {
  return enteredServers(unfinishedGame(player, "daily")).includes(server);
}

/** Whether a listing can make way for another server's, with no result lost. */
function isSpare(player: Player, listing: Listing, now: number): boolean {
  const lastMonth = monthOf(dayOf(now)) - 1;
  return !awaitsResult(player, listing) && listing.months.every(([month]) => month < lastMonth);
}

export function hasRoomFor(player: Player, server: string, now: number): boolean {
  return (
    player.listings.length < MAX_SERVERS ||
    player.listings.some((each) => each.server === server || isSpare(player, each, now))
  );
}

/** Lists the player in a server if there is room, letting go of the least recent spare listing. */
export function withListing(player: Player, server: string | undefined, now: number): Player {
  if (!server || player.listings[0]?.server === server || !hasRoomFor(player, server, now))
    return player;
  const own = listingIn(player, server);
  const isFull = player.listings.length >= MAX_SERVERS;
  const leaving = own ?? (isFull && player.listings.findLast((each) => isSpare(player, each, now)));
  const others = player.listings.filter((each) => each !== leaving);
  return { ...player, listings: [own ?? newListing(server), ...others] };
}

export function withoutListing(player: Player, server: string): Player {
  const listings = player.listings.filter((listing) => listing.server !== server);
  return listings.length < player.listings.length ? { ...player, listings } : player;
}

/** A public game in a server where the player has raced keeps them on that server's streak list. */
export function withPublicPlay(player: Player, { server, now }: Activity): Player {
  const listing = listingIn(player, server);
  if (!listing?.playedDay || listing.playedDay >= dayOf(now)) return player;
  return withChangedListing(player, { ...listing, playedDay: dayOf(now) });
}

/** Notes what a listed player is called here, if any ranking shows them. */
export function withListedName(player: Player, { server, name: given, now }: Activity): Player {
  const listing = listingIn(player, server);
  if (!listing) return player;
  const name = isShown(player, listing, now) ? (storedName(given) ?? listing.name) : undefined;
  return name === listing.name ? player : withChangedListing(player, { ...listing, name });
}

/** Fills in every missing name. A nickname is for one server, so other servers get the account name. */
export function withNamesRestored(player: Player, here: Activity, accountName: string): Player {
  const elsewhere = player.listings
    .filter(({ name }) => !name)
    .map(({ server }) => ({ ...here, server, name: accountName }));
  return [...elsewhere, here].reduce(withListedName, player);
}

/** The cards with which a player raced here on a day, for as long as that is kept. */
export function raceResult(listing: Listing | undefined, day: number): number | undefined {
  return listing?.days.find(([each]) => each === day)?.[1];
}

/** Adds a finished daily to its day and to its month, unless that day or month is over. */
export function withRaceResult(
  player: Player,
  { server, now }: Activity,
  day: number,
  cards: number,
): Player {
  const listing = listingIn(player, server);
  if (!listing || raceResult(listing, day)) return player;
  const { playedDay, days, months } = listing;
  const today = dayOf(now);
  const raced = withChangedListing(player, {
    ...listing,
    playedDay: Math.max(playedDay, day),
    days: day < today ? days : withCards(days, day, cards),
    months: monthOf(day) < monthOf(today) ? months : withCards(months, monthOf(day), cards),
  });
  return withoutLapsed(raced, now);
}

function withCards(results: Results, period: number, cards: number): Results {
  const sofar = results.find(([each]) => each === period)?.[1] ?? 0;
  return [[period, sofar + cards], ...results.filter(([each]) => each !== period)];
}

/** A server ranks the streak and wins of its racers: those with a daily there, ended or under way. */
export function isRacer(player: Player, listing: Listing): boolean {
  return listing.playedDay > 0 || awaitsResult(player, listing);
}

/** The streak's last day as one server counts it, which is earlier after a long absence from there. */
export function streakDayIn(player: Player, listing: Listing): number {
  const { playedDay } = player.daily;
  if (awaitsResult(player, listing)) return playedDay;
  return Math.min(playedDay, listing.playedDay + ABSENCE - 1 - STREAK_REACH);
}

function streakEnd(player: Player, listing: Listing): number {
  return player.daily.streak > 0 ? dayStart(streakDayIn(player, listing) + STREAK_REACH + 1) : 0;
}

function hasMoreThanStreak(player: Player, listing: Listing): boolean {
  const wins = isRacer(player, listing) ? player.daily.wins : 0;
  return wins + player.points + listing.days.length + listing.months.length > 0;
}

function isShown(player: Player, listing: Listing, now: number): boolean {
  if (isHidden(player)) return false;
  return hasMoreThanStreak(player, listing) || streakEnd(player, listing) > now;
}

/** Lets go of old days and months, and of every name that no ranking shows any more. */
export function withoutLapsed(player: Player, now: number): Player {
  const today = dayOf(now);
  const listings = player.listings.map((listing) => {
    const days = listing.days.filter(([day]) => weekOf(day) >= weekOf(today) - 1);
    const months = listing.months.filter(([month]) => month >= monthOf(today) - 1);
    const name = isShown(player, { ...listing, days, months }, now) ? listing.name : undefined;
    const isSame =
      days.length === listing.days.length &&
      months.length === listing.months.length &&
      name === listing.name;
    return isSame ? listing : { ...listing, name, days, months };
  });
  return listings.every((each, at) => each === player.listings[at])
    ? player
    : { ...player, listings };
}

/** When `withoutLapsed` next has something to let go of. */
export function nextLapse(player: Player): number | undefined {
  const times = player.listings.flatMap((listing) => [
    ...listing.days.map(([day]) => dayStart(mondayOf(weekOf(day) + 2))),
    ...listing.months.map(([month]) => monthStart(month + 2)),
    ...(listing.name && !hasMoreThanStreak(player, listing) ? [streakEnd(player, listing)] : []),
  ]);
  return times.length > 0 ? Math.min(...times) : undefined;
}
