// Makes the way from an address to its shadow and origin cheaper.

#ifndef ORIGO_TOOLS_PASS_MSAN_ADDRESSES_H_
#define ORIGO_TOOLS_PASS_MSAN_ADDRESSES_H_

#include <llvm/IR/Function.h>

namespace origo {

// The shadow of a field lies as far from its object's shadow as the field from
// the object. So all fields share one translated address.
void ShareShadowAddresses(llvm::Function& function);

// Only a report or a store of an uninitialised value needs an origin. Loads it
// there, where nothing can have changed it in between. Only for chained
// origins.
void LoadOriginsLate(llvm::Function& function);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_MSAN_ADDRESSES_H_
