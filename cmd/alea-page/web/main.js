// Starts the page.

import { startAssist } from './assist.js';
import { startExamples } from './examples.js';
import { startExports } from './exports.js';
import { listTables, startFiles } from './files.js';
import { startHelp } from './help.js';
import { runner } from './odds.js';
import { startProgram } from './program.js';
import { startRoller } from './roller.js';
import { startSharing } from './share.js';
import { loadTables } from './tables.js';
import { startViews } from './views.js';

startViews();
startAssist(runner);
startExamples();
startExports();
startFiles();
startHelp();
startRoller();
startSharing();
startProgram(loadTables().then(listTables));
