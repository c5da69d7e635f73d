// Corpora as people keep them.

#ifndef ORIGO_TOOLS_INPUTS_CORPUS_H_
#define ORIGO_TOOLS_INPUTS_CORPUS_H_

#include <vector>

#include "tools/base/files.h"
#include "tools/inputs/input.h"

namespace origo {

// Reads each path in turn: a file, a folder, or an archive if its name ends in
// ".zip". Equal inputs are all kept.
//
// A folder is read in the order of names, with its subfolders and what its
// links lead to, each folder once. Every file in it is one input, even a zip
// file. What is not a file (a pipe, a dangling link), is half written or
// vanishes meanwhile is left out.
//
// Throws an Error for a missing path, an unreadable file or folder, a damaged
// archive, and past the limits in input.h and zip.h.
std::vector<Input> ReadInputs(const std::vector<fs::path>& paths);

}  // namespace origo

#endif  // ORIGO_TOOLS_INPUTS_CORPUS_H_
