Transform: AWS::Serverless-2016-10-31
Resources:
  Function:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.13
      Handler: index.handle
      InlineCode: "def handle(event, context): pass"
      Events:
        Get:
          Type: Api
          Properties: {Path: /, Method: get}
  ApiId:
    Type: AWS::SSM::Parameter
    Properties:
      Type: String
      Value: !Ref ServerlessRestApi
