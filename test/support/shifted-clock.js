// Loaded into the bot with --import, so that a test can visit tomorrow.
const realNow = Date.now;
Date.now = () => realNow() + Number(process.env.CLOCK_SHIFT);
