// In one process, so that the tests share a browser and run one at a time.
import './demos.test.js';
import './games.test.js';
import './controls.test.js';
import './navigation.test.js';
import './pictures.test.js';
import './failures.test.js';
