// Files that come in by the picker or a drop, and go out as downloads.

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
 * @param {Files} files
 * @param {string} folder
 * @returns {string[]}
 */
function namesIn(files, folder) {
  return files.readdir(folder).filter((name) => name !== '.' && name !== '..');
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

/**
 * A map names its tilesets, and a level its map, so the file to open is one that no other names.
 * @param {Map<string, Uint8Array>} contents
 * @returns {string[]}
 */
function unnamedFirst(contents) {
  const names = [...contents.keys()];
  const texts = names.length > 1 ? [...contents.values()].map(endsAsText) : [];
  const named = names.filter((name, i) => texts.some((text, j) => i !== j && text.includes(name)));
  return [...names.filter((name) => !named.includes(name)), ...named];
}

/**
 * The tilesets and templates that a Tiled map names, each once.
 * @param {Uint8Array} bytes
 * @returns {string[]}
 */
function tiledReferences(bytes) {
  const found = endsAsText(bytes).matchAll(/\b(?:source|template)"?\s*[=:]\s*"([^"]+\.(?:tsx|tsj|tx|tj|json))"/g);
  return [...new Set([...found].map((match) => match[1]))];
}

/**
 * @param {string[]} paths
 * @returns {string | undefined} a name that two of them end in
 */
function repeatedName(paths) {
  return paths.map(nameOf).find((name, i, names) => names.indexOf(name) !== i);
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
    this.picksSource = false;
    this.picker.addEventListener('change', () => {
      this.receive([...this.picker.files ?? []], this.picksSource);
      this.picker.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.receive([...event.dataTransfer?.files ?? []], false);
    });
  }

  /**
   * @param {boolean} forSource the files are to be the level's linked map
   * @returns {void}
   */
  pick(forSource) {
    this.picksSource = forSource;
    this.picker.click();
  }

  /**
   * @param {File} file
   * @returns {Promise<Uint8Array | null>} null once the user has been told why not
   */
  async read(file) {
    const fits = file.size <= MAX_FILE_MIB << 20;
    const buffer = fits ? await file.arrayBuffer().catch(() => null) : null;
    if (buffer !== null) {
      return new Uint8Array(buffer);
    }
    const cause = fits ? 'the browser cannot read it. If it is a folder, drop the files in it.' :
                         `the file is larger than the limit of ${MAX_FILE_MIB} MiB`;
    this.editor.call('alert', 'Cannot open the file', `${file.name}: ${cause}`);
    return null;
  }

  /**
   * Puts the files in a new folder, and tells the editor.
   * @param {File[]} given
   * @param {boolean} forSource
   * @returns {Promise<void>}
   */
  async receive(given, forSource) {
    /** @type {Map<string, Uint8Array>} */
    const contents = new Map();
    for (const file of given) {
      const bytes = await this.read(file);
      if (bytes === null) {
        return;
      }
      contents.set(nameOf(file.name), bytes);
    }
    const references = [...contents.values()].map(tiledReferences);
    const twice = [given.map((file) => file.name), ...references].map(repeatedName).find((name) => name);
    if (twice !== undefined) {
      this.editor.call('alert', 'Cannot open the files',
                       `Two files are named ${twice}, and a page knows files by name alone. Rename one.`);
      return;
    }
    const folder = `${OPENED_FOLDER}/${randomName()}`;
    for (const [name, bytes] of contents) {
      this.store.place(`${folder}/${name}`, bytes, Date.now());
      this.store.note(`${folder}/${name}`);
    }
    if (contents.size > 0) {
      this.editor.call('receive', folder, unnamedFirst(contents).join('/'), forSource);
    }
  }

  /**
   * An export may be several files, which are all that its folder holds.
   * @param {string} path
   * @returns {void}
   */
  download(path) {
    const files = this.editor.program.FS;
    const folder = folderOf(path);
    const isExport = !folder.startsWith(OPENED_FOLDER);
    const names = isExport ? namesIn(files, folder) : [nameOf(path)];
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
