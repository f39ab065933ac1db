// Runs inside JupyterLab's page, so that no time is lost in talking to the browser.
window.stopwatch = (() => {
  const sleep = ms => new Promise(done => setTimeout(done, ms))
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)))
  async function until(test) {
    for (let tries = 0; !test(); tries++) {
      if (tries > 1500) throw new Error(`gave up waiting for ${test}`)
      await sleep(20)
    }
  }
  const kernel = () => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
  const sliders = () => [...document.querySelectorAll('.widget-slider')]
  const position = handle => {
    const [now, low, high] = ['now', 'min', 'max'].map(end => +handle.getAttribute('aria-value' + end))
    return (now - low) / (high - low)
  }

  // ipympl paints on a canvas, which fires no load event of its own.
  const drawImage = CanvasRenderingContext2D.prototype.drawImage
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args)
    this.canvas.dispatchEvent(new Event('load'))
  }
  let lastLoad, onLoad
  document.addEventListener('load', () => { lastLoad = performance.now(); onLoad?.(true) }, true)

  // Milliseconds until the picture has loaded, and until the next frame; null if it did not change.
  async function press(handle, key) {
    const loaded = new Promise(done => { onLoad = done; setTimeout(done, 1500) })
    const start = performance.now()
    handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true, cancelable: true}))
    if (!await loaded) return null
    const arrived = lastLoad - start
    await frame()
    return [arrived, performance.now() - start]
  }

  async function reach(index) {
    const handle = sliders().at(index).querySelector('.noUi-handle')
    handle.scrollIntoView({block: 'start'})
    await sleep(400)
    handle.scrollIntoView({block: 'start'}) // cells have grown as they came into view
    await press(handle, 'Home')
    return handle
  }

  return {
    async runAll() {
      await until(() => kernel()?.status === 'idle')
      await sleep(2000)
      const start = performance.now()
      await jupyterapp.commands.execute('notebook:run-all-cells')
      const count = selector => document.querySelectorAll(selector).length
      await until(() => count('.lessons-explorer') === count('.lessons-still'))
      const seconds = (performance.now() - start) / 1000
      await sleep(2000)
      return seconds
    },

    labels: () => sliders().map(slider => {
      const number = [...document.querySelectorAll('.lessons-explorer')].indexOf(slider.closest('.lessons-explorer'))
      return `explorer ${number + 1}, ${slider.querySelector('.widget-label').textContent}`
    }),

    // Walk a slider from its left end through values that it has not shown.
    async sweep(index) {
      const handle = await reach(index), times = [await press(handle, 'ArrowRight')]
      const key = position(handle) < 1 / 50 ? 'PageUp' : 'ArrowRight' // PageUp moves five notches
      while (position(handle) < 1 && times.length < 25) {
        await sleep(100)
        times.push(await press(handle, key))
      }
      return times.filter(Boolean)
    },

    // Drag across the whole track in half a second; time from the release to the last picture.
    async drag(index) {
      const handle = await reach(index), track = handle.closest('.noUi-base').getBoundingClientRect()
      const mouse = (type, share) => handle.dispatchEvent(new MouseEvent(type, {
        bubbles: true, buttons: +(type !== 'mouseup'),
        clientX: track.x + share * track.width, clientY: track.y,
      }))
      mouse('mousedown', 0)
      for (let move = 1; move <= 30; move++) { await sleep(16); mouse('mousemove', move / 30) }
      mouse('mouseup', 1)
      const released = performance.now()
      await sleep(700)
      if (position(handle) < 0.99) throw new Error('the drag did not move the slider')
      const lag = Math.max(0, lastLoad - released)
      // Leave the slider in mid-range, where the other sliders have something to change.
      for (let back = 0; back < 200 && position(handle) > 0.5; back++) await press(handle, 'PageDown')
      return lag
    },

    async toAndFro(index, moves) {
      const handle = await reach(index)
      for (let move = 0, key; move < moves; move++) {
        if (position(handle) % 1 === 0) key = position(handle) ? 'ArrowLeft' : 'ArrowRight'
        await press(handle, key)
      }
    },
  }
})()
