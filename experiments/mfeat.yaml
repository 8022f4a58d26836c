# Six views of 2,000 handwritten digits: UCI Multiple Features (R. Duin; CC BY 4.0).
#
# Put the six files mfeat-*.csv, as they are, in DIR/mfeat. They are in github.com/mvlearn/mvlearn,
# under mvlearn/datasets/UCImultifeature.
# Then: modalfront run experiments/mfeat.yaml --data-dir DIR
#
# The files have no ids, so they join by row order. Each ends with the digit.
data:
  labels: {file: mfeat/mfeat-mor.csv, class: -1}
  groups:
    profiles: {file: mfeat/mfeat-fac.csv, except: [-1]}
    fourier: {file: mfeat/mfeat-fou.csv, except: [-1]}
    karhunen_loeve: {file: mfeat/mfeat-kar.csv, except: [-1]}
    morphology: {file: mfeat/mfeat-mor.csv, except: [-1]}
    pixels: {file: mfeat/mfeat-pix.csv, except: [-1]}
    zernike: {file: mfeat/mfeat-zer.csv, except: [-1]}
