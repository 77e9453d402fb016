// Package walk finds files on the disk: those of a selection, the one that an address names, and a file's siblings.
// It opens none of them.
package walk

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"corpusscan/scan/internal/address"
)

// A Listing is the files of a Selection, sorted by address. scan.Corpus explains the fields.
type Listing struct {
	Base  string
	Paths []string
	Files []*File
}

// List lists the selected files, or those that it has reached when ctx ends.
// A path that does not exist is an error; anything wrong below one is a File with a Problem.
func List(ctx context.Context, selection Selection) (*Listing, error) {
	return list(ctx, disk{}, selection)
}

func list(ctx context.Context, system fileSystem, selection Selection) (*Listing, error) {
	roots, base, err := selection.resolve(system)
	if err != nil {
		return nil, err
	}
	w := walker{ctx: ctx, system: system, base: base, realBase: realPath(system, base), seen: map[string]bool{}}
	for _, pattern := range selection.Exclude {
		glob, err := address.ParseGlob(pattern)
		if err != nil {
			return nil, err
		}
		w.exclude = append(w.exclude, glob)
	}
	for _, output := range selection.Outputs {
		w.seen[realPathOfOutput(system, output)] = true
	}
	// Links wait until the real folders are done, so a file that is reached both ways keeps its real path.
	w.links = slices.Clone(roots)
	for i := 0; i < len(w.links); i++ {
		w.follow(w.links[i])
	}
	w.describeFound()
	slices.SortFunc(w.files, func(a, b *File) int { return strings.Compare(a.Address, b.Address) })
	listing := &Listing{Base: base, Files: w.files}
	for _, root := range roots {
		listing.Paths = append(listing.Paths, address.DisplayPath(w.relative(root)))
	}
	return listing, nil
}

type walker struct {
	ctx            context.Context
	system         fileSystem
	base, realBase string
	exclude        []address.Glob
	seen           map[string]bool // real paths
	links          []string
	found          []foundFile
	files          []*File
}

// A foundFile is known only from its folder so far.
type foundFile struct {
	location string
	entry    fs.DirEntry
}

// filesAtOnce is how many found files are worth sharing out.
const filesAtOnce = 4096

// Version control keeps its own copies of the files beside it.
var skippedFolders = []string{".git", ".hg", ".svn"}

func (w *walker) follow(location string) {
	info, err := w.system.Stat(location)
	if err != nil {
		w.addProblem(location, errors.New("it is a link that leads nowhere"))
		return
	}
	target := realPath(w.system, location)
	// A link to a folder above the base would drag in everything around the corpus.
	if target != w.realBase && holds(target, w.realBase) {
		return
	}
	w.visit(location, target, info, nil)
}

func (w *walker) visit(location, target string, info fs.FileInfo, err error) {
	switch {
	case w.ctx.Err() != nil || !w.isNew(target):
	case err == nil && info.IsDir():
		w.list(location, target)
	default:
		w.add(w.describe(location, info, err))
	}
}

// isNew reports whether a real path is met for the first time.
func (w *walker) isNew(target string) bool {
	before := len(w.seen)
	w.seen[target] = true
	return len(w.seen) > before
}

func (w *walker) list(folder, target string) {
	entries, err := w.system.ReadDir(folder)
	if err != nil {
		w.addProblem(folder, err)
	}
	for _, entry := range entries {
		location := child(folder, entry.Name())
		switch {
		case w.excluded(location) || entry.IsDir() && slices.Contains(skippedFolders, entry.Name()):
		case isLink(w.system, location, entry.Type()):
			w.links = append(w.links, location)
		case entry.Type().IsRegular():
			if w.isNew(child(target, entry.Name())) {
				w.found = append(w.found, foundFile{location, entry})
			}
		default:
			info, err := entry.Info()
			w.visit(location, child(target, entry.Name()), info, err)
		}
	}
	if len(w.found) >= filesAtOnce {
		w.describeFound()
	}
}

// child is filepath.Join for a folder that is clean already.
func child(folder, name string) string {
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(folder, separator) + separator + name
}

// describeFound asks for the sizes and times of the files found, on all cores: that takes a system call for each.
func (w *walker) describeFound() {
	files := make([]*File, len(w.found))
	cores := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for core := range cores {
		group.Go(func() {
			for i := len(files) * core / cores; i < len(files)*(core+1)/cores && w.ctx.Err() == nil; i++ {
				info, err := w.found[i].entry.Info()
				files[i] = w.describe(w.found[i].location, info, err)
			}
		})
	}
	group.Wait()
	w.add(files...)
	w.found = w.found[:0]
}

// describe returns nil for what is neither a file nor a problem, such as a pipe.
func (w *walker) describe(location string, info fs.FileInfo, problem error) *File {
	switch {
	case problem != nil:
		return (&File{Location: location, Problem: problem}).named(w.relative(location))
	case isFile(info):
		return newFile(w.system, location, info).named(w.relative(location))
	}
	return nil
}

func (w *walker) add(files ...*File) {
	for _, file := range files {
		if file != nil {
			w.files = append(w.files, file)
		}
	}
}

// excluded also leaves out the stub of a file that would be left out.
func (w *walker) excluded(location string) bool {
	if slices.ContainsFunc(w.exclude, func(g address.Glob) bool { return g.Matches(w.relative(location)) }) {
		return true
	}
	name := nameBehindStub(filepath.Base(location))
	return name != "" && w.excluded(filepath.Join(filepath.Dir(location), name))
}

func (w *walker) relative(location string) string {
	if location == w.base {
		return "."
	}
	return filepath.ToSlash(strings.TrimPrefix(location[len(w.base):], string(filepath.Separator)))
}

func (w *walker) addProblem(location string, problem error) {
	w.add(w.describe(location, nil, problem))
}
