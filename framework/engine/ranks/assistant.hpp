// Any rank but 0 of a run on many machines. It only sizes tiles.
#pragma once

#include <functional>
#include <memory>

#include "engine/chain_inputs.hpp"
#include "engine/ranks/channel.hpp"

namespace stretto::host {

// Works until rank 0 says to stop. Whatever `inputs_of(chain)` or the work throws goes to rank 0,
// which alone reports it.
void assist(Channel& channel,
            const std::function<std::shared_ptr<const ChainInputs>(Method)>& inputs_of);

}  // namespace stretto::host
