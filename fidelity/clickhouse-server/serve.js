// An embedded ClickHouse on the folder that is named. Each line of stdin is a statement as a JSON
// string, and each line of stdout its answer: {"text": ...} or {"error": ...}.
'use strict';

process.env.TZ = 'UTC'; // Partitions and date literals must not depend on the host.
const { Session } = require('chdb');

const session = new Session(process.argv[2]);

function answer(statement) {
  try {
    return { text: session.query(statement, 'TSVRaw') };
  } catch (error) {
    return { error: error.message };
  }
}

require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => console.log(JSON.stringify(answer(JSON.parse(line)))))
  .on('close', () => session.close());
