const fs = require("fs");
const folder = process.env.INPUT_PATH;
const saved = `${process.env.STAND_IN_CACHE}/${process.env.INPUT_KEY}`;

if (fs.existsSync(saved)) fs.renameSync(saved, folder);
else if (fs.existsSync(folder)) fs.renameSync(folder, saved);
