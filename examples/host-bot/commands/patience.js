const { clockCommand } = require("clock-solitaire");
const game = require("../game.js");

module.exports = {
  data: clockCommand({ name: game.name }),
  owns: (interaction) => game.clock.owns(interaction),
  execute: (interaction) => game.clock.handle(interaction),
  start: game.start,
  stop: () => game.clock.close(),
};
