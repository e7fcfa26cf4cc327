// The clock lives here and not in the command file, which a /reload command would load afresh.
const { createClock } = require("clock-solitaire");
const { apiUrl, token } = require("./config.js");
const { giveXpOnce } = require("./xp.js");

const game = {
  name: "patience",
  clock: undefined,
  async start() {
    game.clock = await createClock({ token, apiUrl, name: game.name, color: 0xff00aa });
    game.clock.on("gameEnd", ({ id, user, purpose, cards }) => {
      if (purpose === "daily") giveXpOnce(id, user, cards);
    });
  },
};

module.exports = game;
