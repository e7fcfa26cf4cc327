// The rule of the race for one player, as docs/together.md words it. It shares no code with the bot.

const monthOf = (day: number) => new Date(day * 86_400_000).toISOString().slice(0, 7);

interface Daily {
  day: number;
  /** How many it turns in all, and how many it has turned. */
  cards: number;
  turned: number;
  isWithheld: boolean;
  enteredIn: Set<string>;
}

export class RaceRule {
  isShown = true;
  prefersPrivate = false;
  daily: Daily | undefined;
  #results: { server: string; day: number; cards: number; isLate: boolean }[] = [];

  constructor(public today: number) {}

  get isOver(): boolean {
    return this.daily.turned === this.daily.cards;
  }

  /** Whether today's result would be on a server's list after these steps. They change nothing. */
  wouldRank(server: string, steps: (rule: RaceRule) => void): boolean {
    const copy = Object.assign(new RaceRule(this.today), structuredClone({ ...this }));
    copy.#results = [...this.#results];
    steps(copy);
    return copy.onDay(server, copy.daily.day) !== undefined;
  }

  /** Yesterday's is played out if it was begun, and races where it had entered. */
  deal(cards: number): void {
    if (this.daily?.turned > 0 && !this.isOver) this.#end();
    this.daily = { day: this.today, cards, turned: 0, isWithheld: false, enteredIn: new Set() };
  }

  /** `asked` is the `private` option. */
  callUp(server: string, asked?: boolean): void {
    if (asked ?? this.prefersPrivate) {
      this.#withdraw(true);
      return;
    }
    if (asked === false) this.daily.isWithheld = false;
    if (this.daily.turned > 0 && this.daily.day === this.today) this.#enter(server);
  }

  turn(server: string, cards: number): void {
    this.#enter(server);
    this.daily.turned += cards;
    if (this.daily.turned >= this.daily.cards) this.#end();
  }

  share(server: string): void {
    if (this.isShown && this.daily.day === this.today) this.#count(server);
  }

  /** By a moderator. */
  remove(server: string): void {
    this.#results = this.#results.filter((each) => each.server !== server);
    this.daily?.enteredIn.delete(server);
  }

  choose(setting: string): void {
    if (setting.startsWith("Games")) this.prefersPrivate = setting.endsWith("private");
    else this.isShown = setting.endsWith("shown");
    if (/private|hidden/.test(setting)) this.#withdraw(setting.endsWith("private"));
  }

  onDay(server: string, day: number): number | undefined {
    return this.#listed(server).find((each) => each.day === day && !each.isLate)?.cards;
  }

  /** In the month of that day. */
  inMonth(server: string, day: number): number | undefined {
    const results = this.#listed(server).filter((each) => monthOf(each.day) === monthOf(day));
    return results.reduce((total, { cards }) => total + cards, 0) || undefined;
  }

  #listed(server: string) {
    return this.#results.filter((each) => this.isShown && each.server === server);
  }

  #withdraw(isPrivacy: boolean): void {
    if (!this.daily || this.isOver) return;
    this.daily.enteredIn.clear();
    this.daily.isWithheld ||= isPrivacy;
  }

  #enter(server: string): void {
    if (!this.isShown || this.daily.isWithheld) return;
    if (this.isOver) this.#count(server);
    else this.daily.enteredIn.add(server);
  }

  #end(): void {
    this.daily.turned = this.daily.cards;
    for (const server of this.daily.enteredIn) this.#count(server);
  }

  #count(server: string): void {
    const { day, cards } = this.daily;
    const isCounted = this.#results.some((each) => each.server === server && each.day === day);
    if (isCounted || monthOf(day) !== monthOf(this.today)) return;
    this.#results.push({ server, day, cards, isLate: day < this.today });
  }
}
