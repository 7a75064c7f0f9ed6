#pragma once

#include "io/axes.h"
#include "io/formats/tiff/tiff_file.h"

namespace fftscope::io {

/// Pages that form one array.
struct Series {
    /// In row-major order. A lone page under longer axes is followed in the file by the other planes' pixels.
    std::vector<Page> pages;
    /// Rows and columns come last.
    std::vector<Axis> axes;
    /// The axis that counts fluorescence channels.
    std::optional<int> channelAxis;
    /// Whether the samples are measurements, and a colour map is only a way to show them.
    bool measured = false;
};

/// The value after `key=` on a line of its own, as ImageJ and several microscopes write their settings.
std::string_view settingIn(std::string_view text, std::string_view key);

/// The stack that ImageJ's description gives to `pages`. The first of them is the current page.
Series imageJSeries(const TiffFile& tiff, std::string_view description, const std::vector<Page>& pages);

/// The axes above a plane in tifffile's description, `{"shape": [2, 3, 64, 64]}`. None unless it fits
/// `pages`.
std::vector<Axis> tifffileAxes(std::string_view description, const std::vector<Page>& pages);

/// One series for each image of the OME-XML that has planes in this file.
std::vector<Series> omeSeries(std::string_view xml, const std::vector<Page>& pages,
                              const std::string& fileName);

/// Calibrates the last axes from a microscope's private tags, or a resolution that no printer has.
void calibrateFromTags(const TiffFile& tiff, std::vector<Axis>& axes);

} // namespace fftscope::io
