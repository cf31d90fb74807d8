// The page of one demo: opens it, runs its frames, and connects the controls to it.
import { coverWithFailure, coverWithProgress, uncover } from './cover.js';
import { byId } from './dom.js';
import { loadEngine } from './engine.js';
import { HeldKeys, listenToKeyboard } from './keys.js';
import { markHeld, showPad } from './pad.js';
import { showDemo, showProgress, showScene } from './panel.js';
import { Pointers } from './pointer.js';
import { linkTo } from './route.js';
import { Stage } from './stage.js';

/** A longer frame, such as the first after the tab was hidden, counts as this. */
const longestFrameSeconds = 1 / 15;

export class Play {
  #catalog;
  #order;
  #loading;
  #engine;
  #stage;
  #heldKeys;
  #pointers;
  /** What the address asks for, while this page is shown. */
  #route;
  /** What the engine has built. */
  #built;
  #failure;
  #frameRequest;

  /** Starts the download at once, so that it is done by the time a demo is chosen. `order` is for Previous and Next. */
  constructor(catalog, order) {
    this.#catalog = catalog;
    this.#order = order;
    coverWithProgress(0);
    this.#loading = loadEngine(catalog, (share) => this.#failure || coverWithProgress(share))
      .then((engine) => this.#connect(engine))
      .catch((error) => this.#fail(error.message));
    byId('panel-toggle').addEventListener('click', ({ target }) =>
      target.setAttribute('aria-expanded', byId('play').classList.toggle('shows-panel')));
  }

  async show(route) {
    const isArrival = route.demo !== this.#route?.demo;
    this.#route = route;
    byId('play').hidden = false;
    byId('title').textContent = route.demo.name;
    byId('source-link').href = linkTo(this.#catalog, { ...route, source: route.demo.sources[0] });
    byId('previous').href = this.#linkToNeighbor(-1);
    byId('next').href = this.#linkToNeighbor(1);
    showDemo(this.#catalog, route);
    if (isArrival) {
      scrollTo(0, 0);
      byId('stage').focus({ preventScroll: true });
    }

    await this.#loading;
    if (route === this.#route && !this.#failure) this.#guarded(() => this.#build(route));
  }

  /** The demo waits, and goes on if it is the next to be shown. */
  hide() {
    byId('play').hidden = true;
    this.#route = undefined;
    this.#stop();
  }

  /** Whichever demo is shown next starts afresh. */
  forget() {
    this.#built = undefined;
  }

  /** Hands a picture to the demo that is shown next. Throws an error that says why not. */
  async offerImage(image) {
    await this.#loading;
    if (this.#failure) throw new Error('the demos can’t run here. Open one to see why');
    const refusal = this.#engine.offerImage(image);
    if (refusal) throw new Error(refusal);
    this.forget();
  }

  #connect(engine) {
    this.#engine = engine;
    this.#stage = new Stage(engine, () => this.#resume());
    this.#pointers = new Pointers(byId('canvas'), engine);
    this.#heldKeys = new HeldKeys((key, isDown) => {
      engine.setKey(key, isDown);
      markHeld(key, isDown);
    });

    const togglePause = () => engine.setPaused(!engine.progress().isPaused);
    const playAgain = () => {
      engine.setPaused(false);
      engine.restart();
    };
    const clicks = {
      pause: togglePause,
      step: engine.pauseAndStep,
      reset: engine.restart,
      fit: engine.fitView,
      again: playAgain,
    };
    for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener('click', () => this.#guarded(act));
    for (const id of ['variant', 'integrator']) {
      byId(id).addEventListener('change', ({ target }) =>
        location.replace(linkTo(this.#catalog, { ...this.#route, [id]: target.selectedIndex })));
    }

    const click = (id) => () => byId(id).click();
    listenToKeyboard({
      isActive: () => this.#frameRequest !== undefined,
      demoKeys: this.#catalog.keys,
      heldKeys: this.#heldKeys,
      shortcuts: {
        p: click('pause'),
        n: click('step'),
        r: click('reset'),
        v: click('debug'),
        Home: click('fit'),
        PageUp: click('previous'),
        PageDown: click('next'),
      },
    });
  }

  #build({ demo, variant, integrator }) {
    this.#stop();
    if (demo === this.#built) {
      this.#engine.choose(variant, integrator);
    } else {
      this.#engine.open(demo.name, variant, integrator);
      byId('debug').checked = false;
    }
    this.#built = demo;
    showScene(this.#engine, demo);
    showPad(demo.pads[variant] ?? demo.pads[0], this.#heldKeys);
    this.#resume();
  }

  #resume() {
    this.#stop();
    if (this.#failure || !this.#route || this.#route.demo !== this.#built) return;
    if (this.#stage.isLost) {
      coverWithFailure('The browser has taken the graphics away. The demo goes on as soon as they are back.');
      return;
    }
    uncover();
    let lastTime;
    const onFrame = (time) => {
      this.#frameRequest = requestAnimationFrame(onFrame);
      const seconds = Math.min((time - (lastTime ?? time)) / 1000, longestFrameSeconds);
      lastTime = time;
      this.#guarded(() => this.#runFrame(seconds));
    };
    this.#frameRequest = requestAnimationFrame(onFrame);
  }

  #runFrame(seconds) {
    this.#engine.advance(seconds);
    this.#stage.draw(byId('debug').checked);
    const progress = this.#engine.progress();
    showProgress(progress);
    byId('paused').hidden = !progress.isPaused;
    byId('again').hidden = !progress.hasEnded;
  }

  #stop() {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = undefined;
    this.#heldKeys?.releaseAll();
    this.#pointers?.cancel();
  }

  /** After a trap, such as running out of memory, the module is beyond use. */
  #guarded(act) {
    try {
      act();
    } catch (error) {
      console.error(error);
      this.#fail(`The demo has stopped: ${error.message ?? error}`);
    }
  }

  #fail(text) {
    this.#failure = text;
    coverWithFailure(text);
    this.#stop();
  }

  #linkToNeighbor(offset) {
    const { demo, integrator } = this.#route;
    const neighbor = this.#order.at((this.#order.indexOf(demo) + offset) % this.#order.length);
    return linkTo(this.#catalog, { demo: neighbor, integrator });
  }
}
