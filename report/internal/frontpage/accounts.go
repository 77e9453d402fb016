package frontpage

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"corpusscan/internal/lazy"
)

// accounts holds the names of the home folders that a scan's paths pass through. A forum post shows ~ in their place.
type accounts []string

// homeFolder matches where Linux, macOS and Windows keep them, on any disk, and where Linux mounts a user's disks.
var homeFolder = lazy.Regexp(`(?i)(?:/(?:home|Users|Documents and Settings)|^(?:/run)?/media)/([^/#]+)`)

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// accountsIn takes paths that are relative to base. An account above the base shows nowhere, and is left out.
func accountsIn(base string, paths []string) (found accounts) {
	base = withSlashes(base)
	ownHome, _ := os.UserHomeDir() // it may lie anywhere
	ownHome = withSlashes(ownHome)
	for _, relative := range paths {
		whole := path.Join(base, relative)
		for _, at := range homeFolder().FindAllStringSubmatchIndex(whole, -1) {
			if at[3] >= len(base) {
				found = append(found, whole[at[2]:at[3]])
			}
		}
		if len(ownHome) >= max(len(base), len("/x")) && strings.HasPrefix(whole+"/", ownHome+"/") {
			found = append(found, path.Base(ownHome))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// hide replaces each name where it stands between two patterns.
func (all accounts) hide(text, before, after string) string {
	for _, name := range all {
		text = regexp.MustCompile("("+before+")"+regexp.QuoteMeta(name)+"("+after+")").ReplaceAllString(text, "${1}~${2}")
	}
	return text
}

const edgeOfWord = `^|$|[^\pL\pN]`

func (all accounts) hideInPaths(text string) string {
	return all.hide(all.hide(text, edgeOfWord, "/"), "/", edgeOfWord)
}

// hideAsNames is for the sentences of a text that may call a folder by its bare name. In the others, that could be a word or a name.
func (all accounts) hideAsNames(text string, sentences ...string) string {
	for _, sentence := range sentences {
		text = strings.Replace(text, sentence, all.hide(sentence, edgeOfWord, edgeOfWord), 1)
	}
	return text
}
