// Files that come in by the picker or a drop, and go out as downloads. A browser tells a page only
// a file's name, so all of them lie in one folder, and a map finds its tilesets and images there
// whatever folders it names.

/** FP_MAX_FILE_SIZE. */
const MAX_FILE_MIB = 256;

/**
 * @param {string} path
 * @returns {string}
 */
function nameOf(path) {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/**
 * Files name others near their start or their end, and the middle is cells.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function endsAsText(bytes) {
  const part = 1 << 20;
  const decoder = new TextDecoder();
  return decoder.decode(bytes.subarray(0, part)) +
      decoder.decode(bytes.subarray(Math.max(part, bytes.length - part)));
}

class UserFiles {
  /**
   * @param {Editor} editor
   * @param {FileStore} store
   */
  constructor(editor, store) {
    this.editor = editor;
    this.store = store;
    this.picker = element('picker', HTMLInputElement);
    /** The names that were given to the editor last, best first, with slashes between them. */
    this.opened = '';
    /** @type {Set<string>} names that the editor has just looked for in vain */
    this.sought = new Set();
    /** @type {Set<string>} and the paths that it has read meanwhile */
    this.read = new Set();
    /** @type {string[]} the names that the user was told are missing */
    this.missing = [];
    this.findByName(editor.program.FS);
    editor.watchers.push(() => this.nameMissing());
    this.picker.addEventListener('change', () => {
      this.receive([...this.picker.files ?? []]);
      this.picker.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.receive([...event.dataTransfer?.files ?? []]);
    });
  }

  /**
   * @param {Files} files
   * @returns {void}
   */
  findByName(files) {
    const {open, stat} = files;
    const createFlag = 64;
    /** @type {(path: string) => string} */
    const found = (path) => {
      if (/^\/(state|data|downloads)\b/.test(path) || files.analyzePath(path).exists) {
        return path;
      }
      const place = `${OPENED_FOLDER}/${nameOf(path)}`;
      if (!files.analyzePath(place).exists) {
        this.sought.add(nameOf(path));
      }
      return place;
    };
    files.chdir(OPENED_FOLDER);
    files.stat = (path, dontFollow) => stat(found(path), dontFollow);
    files.open = (path, flags, mode) => {
      if ((flags & createFlag) !== 0) {
        return open(path, flags, mode);
      }
      const stream = open(found(path), flags, mode);
      if (found(path).startsWith(`${OPENED_FOLDER}/`)) {
        this.read.add(found(path));
      }
      return stream;
    };
  }

  /**
   * The editor also looks for files that need not exist. One is missing only if a file names it.
   * @returns {void}
   */
  nameMissing() {
    const sought = [...this.sought];
    const read = sought.length > 0 ? [...this.read] : [];
    const texts = read.map((path) => endsAsText(this.store.contents(path) ?? new Uint8Array()));
    const missing = sought.filter((name) => texts.some((text) => text.includes(name)));
    this.sought.clear();
    this.read.clear();
    if (missing.length > 0) {
      this.missing = missing;
      this.editor.call('name_missing', missing.join(', '));
    }
  }

  /**
   * Opens the one file that no other names, or the map that was waiting for these.
   * @param {File[]} given
   * @returns {Promise<void>}
   */
  async receive(given) {
    /** @type {Map<string, string>} */
    const texts = new Map();
    for (const file of given) {
      const fits = file.size <= MAX_FILE_MIB << 20;
      const buffer = fits ? await file.arrayBuffer().catch(() => null) : null;
      if (buffer === null) {
        const cause = fits ? 'the browser cannot read it. If it is a folder, drop the files in it.' :
                             `the file is larger than the limit of ${MAX_FILE_MIB} MiB`;
        this.editor.call('alert', 'Cannot open the file', `${file.name}: ${cause}`);
        return;
      }
      const path = `${OPENED_FOLDER}/${nameOf(file.name)}`;
      this.store.place(path, new Uint8Array(buffer));
      this.store.note(path);
      texts.set(nameOf(file.name), endsAsText(new Uint8Array(buffer)));
    }
    const names = [...texts.keys()];
    const unnamed = names.filter(
        (name) => !names.some((other) => other !== name && texts.get(other)?.includes(name)));
    if (!names.some((name) => this.missing.includes(name)) || names.includes(this.opened.split('/')[0])) {
      this.opened = [...unnamed, ...names].join('/');
    }
    if (names.length > 0) {
      this.missing = [];
      this.editor.call('open', this.opened);
    }
  }

  /**
   * An export may be several files, which are all that its folder holds.
   * @param {string} path
   * @returns {void}
   */
  download(path) {
    const files = this.editor.program.FS;
    const folder = path.slice(0, path.lastIndexOf('/'));
    const isExport = folder !== OPENED_FOLDER;
    const names = isExport ? files.readdir(folder).filter((name) => !/^\.\.?$/.test(name)) : [nameOf(path)];
    for (const name of names) {
      const link = document.createElement('a');
      const blob = new Blob([files.readFile(`${folder}/${name}`)], {type: 'application/octet-stream'});
      link.href = URL.createObjectURL(blob);
      link.download = name;
      link.click();
      // The browser reads the address later, and does not say when.
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      if (isExport) {
        files.unlink(`${folder}/${name}`);
      }
    }
  }
}
