// Every test in one process, so that they share one browser. Any test_*.js also runs by itself.
const fs = require('node:fs');

fs.readdirSync(__dirname).filter((name) => name.startsWith('test_')).forEach((name) => require(`./${name}`));
