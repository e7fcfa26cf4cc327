export interface Tails {
  atMost: number;
  atLeast: number;
}

/** The exact binomial chances of at most and of at least `wins`, for 0 < chance < 1. */
export function binomialTails(wins: number, games: number, chance: number): Tails {
  const tails = { atMost: 0, atLeast: 0 };
  // In logarithms, since the first term underflows after a few hundred games.
  let logTerm = games * Math.log1p(-chance);
  for (let count = 0; count <= games; count++) {
    const term = Math.exp(logTerm);
    if (count <= wins) tails.atMost += term;
    if (count >= wins) tails.atLeast += term;
    logTerm += Math.log(((games - count) / (count + 1)) * (chance / (1 - chance)));
  }
  return { atMost: Math.min(1, tails.atMost), atLeast: Math.min(1, tails.atLeast) };
}

/** Wilson's 95% interval, which stays sound with few games and with no wins. */
export function winRateInterval(wins: number, games: number): [low: number, high: number] {
  const z = 1.959964;
  const middle = wins + z ** 2 / 2;
  const spread = z * Math.sqrt((wins * (games - wins)) / games + z ** 2 / 4);
  const scale = games + z ** 2;
  return [wins === 0 ? 0 : (middle - spread) / scale, Math.min(1, (middle + spread) / scale)];
}
