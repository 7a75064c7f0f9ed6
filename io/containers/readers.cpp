#include "io/containers/readers.h"

extern "C" const fftscope::io::ContainerReaders fftscopeContainerReadersV1{
    fftscope::io::readNpz, fftscope::io::readHdf5, fftscope::io::readMatlabHdf5};
